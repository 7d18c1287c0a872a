// The answer key, from the records of Entire (https://entire.io). The product never reads them.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const BRANCH = 'origin/entire/checkpoints/v1';
const AGENTS = ['Claude Code', 'Codex'];

export const gitIn =
  (repository) =>
  (...args) =>
    spawnSync('git', ['-C', repository, ...args], { encoding: 'utf8', maxBuffer: 2 ** 30 }).stdout;

/** Each copy of a session that a checkpoint holds. A clone may lack the text of a large one. */
function copiesIn(git) {
  const files = Array.from(git('ls-tree', '-r', '-l', BRANCH).matchAll(/ (\w+) +(\w+)\t(.*)/g));
  return files.flatMap(([, , , path]) => {
    const [, folder, start, rest] = /^((\w\w)\/(\w+)\/\d+\/)metadata\.json$/.exec(path) ?? [];
    if (!folder) return [];
    const { session_id, agent, created_at } = JSON.parse(git('show', `${BRANCH}:${path}`));
    const parts = files.filter((file) => file[3].startsWith(`${folder}full.jsonl`));
    const bytes = parts.reduce((sum, [, , size]) => sum + Number(size), 0);
    return {
      checkpoint: start + rest,
      session: session_id.slice(-36),
      at: Date.parse(created_at),
      blobs: parts.map(([, blob]) => blob),
      bytes: AGENTS.includes(agent) && bytes ? bytes : 0,
    };
  });
}

/**
 * Writes the longest copy of each session to a folder. Gives the commits that name sessions, where one of
 * those is there up to the commit. `isWhole` says that all of them are.
 */
export function answerKey(repository, folder) {
  const git = gitIn(repository);
  const copies = copiesIn(git);
  const held = copies.filter(({ bytes }) => bytes > 0).toSorted((left, right) => left.bytes - right.bytes);
  mkdirSync(folder, { recursive: true });
  for (const { session, blobs } of new Map(held.map((copy) => [copy.session, copy])).values())
    writeFileSync(join(folder, `${session}.jsonl`), blobs.map((blob) => git('show', blob)).join('\n'));
  const isHeld = (copy) => held.some(({ session, at }) => session === copy.session && at >= copy.at);
  const onMain = git('rev-list', 'origin/HEAD');
  return git('log', '--all', '--no-merges', '--grep=Entire-Checkpoint', '--format=%H%n%B%x00')
    .split('\0\n')
    .flatMap((text) => {
      const checkpoints = Array.from(text.matchAll(/Entire-Checkpoint: (\w+)/g), ([, id]) => id);
      const named = copies.filter(({ checkpoint }) => checkpoints.includes(checkpoint));
      if (!named.some(isHeld)) return [];
      const [hash, sessions] = [text.slice(0, 40), new Set(named.map(({ session }) => session))];
      return { hash, sessions, isOnMain: onMain.includes(hash), isWhole: named.every(isHeld) };
    });
}
