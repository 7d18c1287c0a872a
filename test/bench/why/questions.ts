import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { keyOf } from '../../../src/model/hash.ts';

const LINES_A_COMMIT = 5;

/** The lines that a commit added, without blank ones. */
function linesOf(git, hash) {
  const lines = [];
  let [path, number] = ['', 0];
  for (const text of git('show', '--format=', '--unified=0', '-w', hash).split('\n')) {
    if (text.startsWith('+++ ')) path = text.slice('+++ b/'.length).trimEnd();
    else if (text.startsWith('@@')) number = Number(/\+(\d+)/.exec(text)[1]);
    else if (text.startsWith('+')) lines.push({ target: `${path}:${number++}`, text: text.slice(1).trim() });
  }
  return lines.filter(({ text }) => text !== '');
}

const escaped = (text) => JSON.stringify(text).slice(1, -1);

/** Whether a text stands in any call of some sessions, by a plain search that shares nothing with the product. */
function searcher(folder, sessions) {
  const calls = [...sessions]
    .map((session) => join(folder, `${session}.jsonl`))
    .flatMap((path) => (existsSync(path) ? readFileSync(path, 'utf8').split('\n') : []))
    .filter((record) => /"type":"(?:tool_use|function_call|custom_tool_call)"/.test(record))
    .join('\n');
  return ({ text }) => calls.includes(escaped(text)) || calls.includes(escaped(escaped(text)));
}

/**
 * A commit, and some of its lines drawn by a hash. `isRecorded` says that the named sessions hold the text: of a
 * commit, 30% of its lines of 20 characters or more; of a line, that too and the line itself.
 */
export function questionsOn(git, { hash, sessions }, folder) {
  const isInCalls = searcher(folder, sessions);
  const lines = linesOf(git, hash)
    .map((line) => ({ ...line, draw: keyOf(hash + line.target) }))
    .toSorted((left, right) => left.draw - right.draw);
  const long = lines.filter(({ text }) => text.length >= 20).slice(0, 200);
  const isRecorded = long.length > 0 && long.filter(isInCalls).length >= 0.3 * long.length;
  return [
    { kind: 'commits', target: hash, isRecorded },
    ...lines
      .slice(0, LINES_A_COMMIT)
      .map((line) => ({ kind: 'lines', target: line.target, isRecorded: isRecorded && isInCalls(line) })),
  ];
}
