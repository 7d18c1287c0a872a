import type { LogIndex } from '../index/log-index.ts';

/** Every entry and session that was ever labelled. */
const everLabelled = ({ labels }: LogIndex): number[] =>
  [...labels.parents].filter((record) => !labels.linkAt(record));

/** Those of them that a query is about: its rows, and the sessions that it matches in. With no rows given, all. */
export function reviewedAmong(index: LogIndex, rows?: Uint32Array): number[] {
  if (!rows) return everLabelled(index).flatMap((record) => [record, ...index.twinsOf(record)]);
  const runs = new Set(Array.from(index.countValues('run', rows), ([run]) => run));
  const sessions = everLabelled(index).filter(
    (record) => !index.isRow(record) && runs.has(index.valueOf('run', record)),
  );
  return [...rows.filter((record) => index.isLabelled(record)), ...sessions];
}
