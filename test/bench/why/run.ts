// Measures `why` on clones whose commits name their sessions: npx tsx test/bench/why/run.ts CLONE...
// ONLY=main, branches or partial takes a part of the commits, and MISSES=1 lists what was not right.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { openLog } from '../../../src/index.ts';
import { keyOf } from '../../../src/model/hash.ts';
import { answerKey, gitIn } from './answer-key.ts';

const LINES_A_COMMIT = 5;

/** Some of the lines that a commit added, drawn by a hash. Blank ones are left out. */
function linesOf(git, hash) {
  const lines = [];
  let [path, number] = ['', 0];
  for (const text of git('show', '--format=', '--unified=0', '-w', hash).split('\n')) {
    if (text.startsWith('+++ b/')) path = text.slice(6).trimEnd();
    else if (text.startsWith('@@')) number = Number(/\+(\d+)/.exec(text)[1]);
    else if (/^\+(?!\+\+ \/dev)/.test(text))
      lines.push(...(text.trim() === '+' ? [] : [`${path}:${number}`]));
    if (/^\+(?!\+\+ b\/)/.test(text)) number++;
  }
  return lines
    .map((place) => ({ place, draw: keyOf(hash + place) }))
    .toSorted((left, right) => left.draw - right.draw)
    .slice(0, LINES_A_COMMIT)
    .map(({ place }) => place);
}

const setOf = ({ isWhole, isOnMain }) => (isWhole ? (isOnMain ? 'main' : 'branches') : 'partial');

async function measure(clone, folder, note) {
  const [cwd, sessions] = [join(folder, 'checkout'), join(folder, 'sessions')];
  gitIn(clone)('clone', '--quiet', '--shared', '--no-checkout', '.', cwd);
  const git = gitIn(cwd);
  const options = { cwd, env: { PATH: process.env.PATH, HOME: folder } };
  const commits = answerKey(clone, sessions).filter((commit) => setOf(commit).match(process.env.ONLY ?? ''));
  const all = await openLog(sessions, options);
  for (const commit of commits) {
    const { hash, sessions: named } = commit;
    git('checkout', '--quiet', '--force', hash);
    const others = readdirSync(sessions).filter((name) => !named.has(basename(name, '.jsonl')));
    const hidden = await openLog(
      others.map((name) => join(sessions, name)),
      options,
    );
    for (const target of [hash, ...linesOf(git, hash)]) {
      const [shown, without] = [await all.why(target), await hidden.why(target)];
      const [first, other] = [shown.causes[0], without.causes[0]];
      const answer = first ? (named.has(first.run_id) ? 'right' : 'wrong') : 'nobody';
      note(`${basename(clone)} ${setOf(commit)}, ${target === hash ? 'commits' : 'lines'}`, answer, other);
      if (process.env.MISSES && (answer !== 'right' || other))
        console.log(
          hash.slice(0, 8),
          target === hash ? '' : target,
          answer,
          shown.note ?? '',
          other ? `| hidden: ${other.run_id} ${other.evidence}` : '',
        );
    }
    hidden.close();
  }
  all.close();
}

const table = {};
for (const clone of process.argv.slice(2)) {
  const folder = mkdtempSync(join(tmpdir(), 'auditlens-why-'));
  await measure(clone, folder, (set, answer, other) => {
    table[set] ??= { asked: 0, right: 0, nobody: 0, wrong: 0, 'another named when hidden': 0 };
    for (const column of ['asked', answer, ...(other ? ['another named when hidden'] : [])])
      table[set][column]++;
  }).finally(() => rmSync(folder, { recursive: true }));
}
console.table(table);
