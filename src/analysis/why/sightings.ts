import { posix } from 'node:path';
import type { LogIndex } from '../../index/log-index.ts';
import { rowsWith } from '../../index/threads.ts';
import { mayChange } from '../../model/may-change.ts';
import { is } from '../../model/step.ts';
import { asText } from '../../text/json.ts';
import { memoised } from '../../text/memo.ts';
import { endsWithPath } from '../../formats/writes/paths.ts';

/** As tools print them before a file's lines. */
const LINE_NUMBER = /^ *\d+(?:\t|→|:)/gm;
const MOST_SESSIONS = 50;

/** Gives a function for all that a session had been shown of a file before one of its calls. */
export function sightingReader(index: LogIndex): (call: number, path: string) => string {
  const looksOf = memoised(
    (session) =>
      rowsWith(index, 'run', session).flatMap((record) => {
        const { body } = index.require(record);
        if (body.type !== 'tool-call' || !body.action || mayChange(body)) return [];
        const words = body.action.commands.flatMap((command) => command.split(/[\s'":;|&<()]+/));
        return { record, names: [...(body.action.reads ?? []), ...words] };
      }),
    MOST_SESSIONS,
  );
  return (call, path) => {
    const file = posix.basename(path);
    const isOfFile = (name: string): boolean =>
      name.endsWith(file) && endsWithPath(path, name.replace(/^[.~]*\//, ''));
    return looksOf(index.valueOf('run', call))
      .filter(({ record, names }) => index.compare(record, call) < 0 && names.some(isOfFile))
      .map(({ record }) => index.require(record))
      .map((step) => (is(step, 'tool-call') ? asText(step.body.output).replace(LINE_NUMBER, '') : ''))
      .join('\n');
  };
}
