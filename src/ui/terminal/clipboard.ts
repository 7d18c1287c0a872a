import { once } from 'node:events';
import { AuditError, errorCode, messageOf } from '../../model/errors.ts';

type Command = readonly [program: string, ...args: string[]];

const PATIENCE_MS = 3000;

/** Over SSH these would fill the clipboard of the wrong machine. */
function clipboardPrograms(env: NodeJS.ProcessEnv): Command[] {
  if (env.SSH_CONNECTION || env.SSH_CLIENT || env.SSH_TTY) return [];
  const candidates: [isAtHome: unknown, Command][] = [
    [process.platform === 'darwin', ['pbcopy']],
    [env.WAYLAND_DISPLAY, ['wl-copy']],
    [env.DISPLAY, ['xclip', '-selection', 'clipboard']],
    [env.DISPLAY, ['xsel', '--clipboard', '--input']],
  ];
  return candidates.filter(([isAtHome]) => isAtHome).map(([, command]) => command);
}

/** False if there is no such program. Some leave a child behind to hold the text, so their output is not awaited. */
async function pipeInto([program, ...args]: Command, text: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  const { spawn } = process.getBuiltinModule('node:child_process');
  const child = spawn(program, args, { env, stdio: ['pipe', 'ignore', 'ignore'], timeout: PATIENCE_MS });
  // A program that stops reading says so by its exit code.
  child.stdin.on('error', () => {}).end(text);
  try {
    const [exitCode] = (await once(child, 'exit')) as [number | null];
    if (exitCode === 0) return true;
    throw new Error(exitCode === null ? 'it did not finish' : `it ended with exit code ${exitCode}`);
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return false;
    throw new AuditError(`${program} could not copy: ${messageOf(error)}`, { cause: error });
  }
}

/** Copies with the system's own program. False if there is none to use. */
export async function copyWithProgram(text: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  for (const command of clipboardPrograms(env)) if (await pipeInto(command, text, env)) return true;
  return false;
}

/** Asks the terminal to copy, through OSC 52. It never says whether it did. */
export async function offerToTerminal(
  text: string,
  env: NodeJS.ProcessEnv,
  send: (sequence: string) => void,
): Promise<void> {
  send(`\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`);
  // By default tmux drops OSC 52 from the programs in it, but passes on what is loaded into its own buffer.
  if (env.TMUX) await pipeInto(['tmux', 'load-buffer', '-w', '-'], text, env);
}
