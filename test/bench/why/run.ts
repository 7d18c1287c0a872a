// Measures `why` on clones whose commits name their sessions: npx tsx test/bench/why/run.ts CLONE...
// ONLY=main, branches or partial takes a part of the commits, and MISSES=1 lists what was not right.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { openLog } from '../../../src/index.ts';
import { answerKey, gitIn } from './answer-key.ts';
import { questionsOn } from './questions.ts';

const setOf = ({ isWhole, isOnMain }) => (isWhole ? (isOnMain ? 'main' : 'branches') : 'partial');

const table = {};

function count(set, outcomes) {
  const row = (table[set] ??= {});
  for (const [column, isSo] of Object.entries(outcomes))
    row[column] = (row[column] ?? 0) + Number(Boolean(isSo));
}

async function measure(clone, folder) {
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
    for (const { kind, target, isRecorded } of questionsOn(git, commit, sessions)) {
      const [{ causes, note }, without] = [await all.why(target), await hidden.why(target)];
      const [[first], [other]] = [causes, without.causes];
      const right = named.has(first?.run_id);
      count(`${basename(clone)} ${setOf(commit)}, ${kind}`, {
        asked: true,
        right,
        nobody: !first,
        wrong: first && !right,
        hidden: other,
        recorded: isRecorded,
        'right of those': isRecorded && right,
      });
      if (process.env.MISSES && (!right || other))
        console.log(hash.slice(0, 8), target, isRecorded, note ?? '', other?.evidence ?? '');
    }
    hidden.close();
  }
  all.close();
}

for (const clone of process.argv.slice(2)) {
  const folder = mkdtempSync(join(tmpdir(), 'auditlens-why-'));
  await measure(clone, folder).finally(() => rmSync(folder, { recursive: true }));
}
console.table(table);
