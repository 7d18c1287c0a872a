import { groupBy } from '../../model/collections.ts';
import { counted, duration, grouped } from '../../text/format.ts';
import type { Claim } from './claims.ts';
import type { Author } from './explanation.ts';
import type { History } from './history.ts';
import type { Passage } from './passages.ts';

export interface RankedAuthor extends Author {
  /** How much of what was asked about it wrote, from 0 to 1. */
  share: number;
  lineCount: number;
  madeCommit: boolean;
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

export const lineCountOf = (passages: readonly Passage[]): number =>
  sum(passages.map(({ sought }) => sought.length));

/** A file counts by the root of its size, so that a large generated one does not drown those that were written. */
function shareOf(claims: readonly Claim[], passages: readonly Passage[]): number {
  const sizeOf = ({ text }: Passage, lines: readonly number[]): number =>
    sum(lines.map((line) => text.lines[line]!.length + 1));
  const weighed = [...groupBy(claims, ({ passage }) => passage)].map(
    ([passage, own]) =>
      sizeOf(
        passage,
        own.map(({ line }) => line),
      ) / Math.sqrt(sizeOf(passage, passage.sought)),
  );
  return sum(weighed) / sum(passages.map((passage) => Math.sqrt(sizeOf(passage, passage.sought))));
}

function timingOf({ passage: { commit }, revision: { effect } }: Claim): string {
  if (!commit) return ', not yet committed';
  if (effect.at === undefined) return '';
  const lead = (effect.at <= commit.authoredAt ? commit.authoredAt : commit.committedAt) - effect.at;
  return `, ${lead < 1000 ? 'just' : duration(lead)} before commit ${commit.hash.slice(0, 7)}`;
}

function evidenceOf(
  claims: readonly Claim[],
  main: Claim,
  passages: readonly Passage[],
  madeCommit: boolean,
): string {
  const [total, calls] = [lineCountOf(passages), new Set(claims.map(({ revision }) => revision.effect)).size];
  const lines =
    total === 1
      ? 'the line'
      : `${claims.length === total ? 'all' : `${grouped(claims.length)} of the`} ${counted(total, 'line')}`;
  const files = new Set(claims.map(({ passage }) => passage.path)).size;
  const place =
    files > 1 ? counted(files, 'file') : main.isMoved ? 'a file of another name' : main.passage.path;
  const verb = main.passage.isRemoval ? `removed ${lines} from` : `wrote ${lines} in`;
  return `${calls === 1 ? 'this call' : `${grouped(calls)} calls of this session`} ${verb} ${place}${timingOf(main)}${madeCommit ? '; the session also made that commit' : ''}`;
}

/** The sessions behind some claims, the one that wrote the most first. */
export function authorsOf(
  history: History,
  claims: readonly Claim[],
  passages: readonly Passage[],
): RankedAuthor[] {
  const largest = (groups: Map<unknown, Claim[]>): Claim[] =>
    [...groups.values()].reduce((most, group) =>
      shareOf(group, passages) > shareOf(most, passages) ? group : most,
    );
  return Array.from(
    groupBy(claims, ({ revision }) => revision.effect.session),
    ([session, own]) => {
      const calls = groupBy(own, ({ revision }) => revision.effect.record);
      const main = largest(groupBy(largest(calls), ({ revision }) => revision))[0]!;
      const { revision, passage, lineInHunk } = main;
      const madeCommit = passage.commit !== undefined && history.makersOf(passage.commit).has(session);
      return {
        session,
        record: revision.effect.record,
        records: history.effects.flatMap(({ record }) => (calls.has(record) ? record : [])),
        evidence: evidenceOf(own, main, passages, madeCommit),
        edit: {
          path: revision.path,
          hunk: revision.hunk,
          line: lineInHunk,
          isRemoval: passage.isRemoval ?? false,
        },
        share: shareOf(own, passages),
        lineCount: own.length,
        madeCommit,
      };
    },
  ).toSorted((left, right) => right.share - left.share);
}
