import type { LogIndex } from '../../index/log-index.ts';
import { scriptMayChange } from '../../model/may-change.ts';
import { is, isFailed, type Step, type ToolCall } from '../../model/step.ts';
import { asText } from '../../text/json.ts';
import { memoised } from '../../text/memo.ts';
import { commitsMadeBy, type MadeCommit } from './made-commits.ts';
import { endsWithPath, inFolder } from '../../formats/writes/paths.ts';
import { commandsRunBy, type Command } from '../../text/shell.ts';
import { shellWrites } from '../../formats/writes/shell-writes.ts';
import { writesOfEdit, type Write } from '../../formats/writes/write.ts';

/** What a call did to files and to git. */
export interface Effect {
  record: number;
  session: string;
  /** In milliseconds. Undefined for a call with no time of its own. */
  at: number | undefined;
  endsAt: number | undefined;
  /** The session's, with forward slashes. Every path is resolved against it. */
  folder: string;
  writes: Write[];
  commits: MadeCommit[];
}

const NEVER_DONE = /^(?:refused|interrupted|running|no result)$/;
const WRITE_ERROR =
  /No such file or directory|Permission denied|not permitted|Read-only file|Traceback|^(?:\w*Error|sed|error):|patch.*fail|unexpected EOF/im;

/** A script that fails has still written, if it was a later command that failed, as a test after a here-document does. */
function writesOf(step: Step<ToolCall>, scripts: readonly (readonly Command[])[], output: string): Write[] {
  if (isFailed(step))
    return WRITE_ERROR.test(output)
      ? []
      : scripts.flatMap((commands, at) =>
          shellWrites(at < scripts.length - 1 ? commands : commands.slice(0, -1)),
        );
  const edits = step.body.action!.edits.flatMap(writesOfEdit);
  const isEdited = ({ path }: Write): boolean => edits.some((edit) => endsWithPath(path, edit.path));
  return [...edits, ...scripts.flatMap(shellWrites).filter((write) => !isEdited(write))];
}

/** Gives a function that reads a record's effect. A call that was refused, cut short or undone has none. */
export function effectReader(index: LogIndex): (record: number) => Effect | undefined {
  const folderOf = memoised((id) => {
    const turn = index.find(id) < 0 ? undefined : index.require(index.find(id));
    return turn && is(turn, 'turn') ? inFolder('', turn.body.folder ?? '') : '';
  }, 100);
  const mayChange = index.stateTest('changing');
  return (record) => {
    const step = mayChange(record) ? index.require(record) : undefined;
    if (!step?.session || !is(step, 'tool-call')) return undefined;
    if (step.isUndone || NEVER_DONE.test(step.status ?? '')) return undefined;
    const { commands: scripts, options } = step.body.action!;
    const commands = scripts.filter(scriptMayChange).map((script) => commandsRunBy(script));
    const output = commands.length > 0 ? asText(step.body.output) : '';
    const folder = folderOf(step.parent ?? '');
    const here = inFolder(folder, asText(options?.workdir));
    const at = index.hasOwnTime(record) ? index.timeOf(record) : undefined;
    return {
      record,
      session: step.session,
      at,
      endsAt: at && at + (step.durationMs ?? 0),
      folder,
      writes: writesOf(step, commands, output).map((write) => ({
        ...write,
        path: inFolder(here, write.path),
      })),
      commits: commitsMadeBy(commands.flat(), output, isFailed(step)),
    };
  };
}
