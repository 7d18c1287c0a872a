import { dirname } from 'node:path';
import type { LogIndex } from '../index/log-index.ts';
import { filesOf, readCommit, resolveCommits, type ChangedFile, type Commit } from '../io/git/commits.ts';
import type { Context } from '../io/paths.ts';
import { AuditError } from '../model/errors.ts';
import { is, type Step } from '../model/step.ts';

/** A hash that a text cites, with its commit, or else with why there is none to show. */
export type Citation = { cited: string } & (
  { commit: Commit; files: ChangedFile[]; repository: Context } | { commit?: undefined; absence: string }
);

const MOST_CITATIONS = 20;

/** Hex digits that are no part of an id, a colour, a decimal, an address or a file's name. */
const HEX = /(?<![\p{L}\d_#$%\\-]|[\p{L}\d]\.)[0-9a-f]{7,40}(?![\p{L}\d_@-]|\.[\p{L}\d])/gu;
const AFTER_COMMIT = /(?:\bcommit(?:s|ted)?|\bsha|\brev(?:ision)?)(?: (?:as|in|at))?[\s:=/(`'"]+$/i;
const AFTER_OTHER_ID =
  /(?:\b(?:id|uuid|session|run|job|trace|request|token|key|checksum|digest|md5|sha-?256|image|container|colou?r)[\s:=(`'"]+|(?:^|[\s(])(?:[a-z]+:\/|[.~])?\/\S*)$/i;

function isHash(hex: string, before: string): boolean {
  if (AFTER_COMMIT.test(before)) return true;
  const isWordOrNumber = /^(?:[a-f]+|\d+(?:e\d{1,2})?|0b[01]+)$/.test(hex);
  return !isWordOrNumber && (hex.length <= 12 || hex.length === 40) && !AFTER_OTHER_ID.test(before);
}

/** The commit hashes that a text cites, each once. */
export function hashesIn(text: string): string[] {
  const hashes = Array.from(text.matchAll(HEX))
    .filter(({ 0: hex, index }) => isHash(hex, text.slice(Math.max(0, index - 200), index)))
    .map(([hex]) => hex);
  return [...new Set(hashes)].slice(0, MOST_CITATIONS);
}

/** Those in the reason for a change. It asks nothing of git, so a key may call it. */
export const hashesCitedBy = (step: Step): string[] => (is(step, 'change') ? hashesIn(step.body.reason) : []);

async function lookUp(repository: Context, hashes: readonly string[]): Promise<Citation[]> {
  try {
    const found = await resolveCommits(repository, hashes);
    return await Promise.all(
      hashes.map(async (cited, at): Promise<Citation> => {
        const hash = found[at];
        if (!hash) return { cited, absence: 'this clone does not have it' };
        const [commit, files] = await Promise.all([readCommit(repository, hash), filesOf(repository, hash)]);
        return { cited, commit, files, repository };
      }),
    );
  } catch (error) {
    if (!(error instanceof AuditError)) throw error;
    return hashes.map((cited) => ({ cited, absence: `not looked up: ${error.message}` }));
  }
}

/** Looks up the commits that an entry cites: in the repository that holds its log, and else in the one here. */
export async function citationsOf(index: LogIndex, record: number, context: Context): Promise<Citation[]> {
  const hashes = hashesCitedBy(index.require(record));
  if (hashes.length === 0) return [];
  const folders = new Set([dirname(index.originOf(record).path), context.cwd]);
  const answers = await Promise.all([...folders].map((cwd) => lookUp({ cwd, env: context.env }, hashes)));
  const rank = (citation: Citation): number =>
    citation.commit ? 0 : citation.absence.startsWith('not looked up') ? 2 : 1;
  return hashes.map(
    (_, at) => answers.map((answer) => answer[at]!).toSorted((a, b) => rank(a) - rank(b))[0]!,
  );
}
