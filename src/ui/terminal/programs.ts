import { closeSync, openSync } from 'node:fs';
import { AuditError, errorCode } from '../../model/errors.ts';

/**
 * Runs a user's own shell command, such as `$EDITOR`, on the terminal. Log text reaches it only as data.
 * It blocks on purpose: a running event loop would go on reading the keys that are meant for the command.
 */
export function runOnTerminal(
  command: string,
  { argument, input }: { argument?: string; input?: string },
): number {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const keyboard = process.stdin.isTTY ? 0 : openSync('/dev/tty', 'r+');
  const script = argument === undefined ? [command] : [`${command} "$1"`, 'sh', argument];
  const { status, error } = spawnSync('/bin/sh', ['-c', ...script], {
    input,
    // With -F, less would leave at once on a short entry, and the explorer would draw over it.
    env: { ...process.env, LESS: `${process.env.LESS ?? ''} -+F` },
    stdio: [input === undefined ? keyboard : 'pipe', 'inherit', 'inherit'],
  });
  if (keyboard !== 0) closeSync(keyboard);
  // A pager that is left early closes its input, which is no failure.
  if (error && errorCode(error) !== 'EPIPE') throw new AuditError(`Cannot run ${command}: ${error.message}`);
  return status ?? 1;
}
