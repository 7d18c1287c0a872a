import { linesAddedBy } from '../io/git/added-lines.ts';
import { parseRecord } from '../io/json/parse-record.ts';
import { toEntry } from '../model/entry.ts';
import { AuditError } from '../model/errors.ts';
import { keyOf } from '../model/hash.ts';
import type { Store } from '../ingest/store.ts';
import { statIfPresent } from '../io/paths.ts';
import type { Query } from './parse.ts';

/** For each `git:` term, the keys of the entries that its commits added to the open logs. */
export function addedByCommits({ terms }: Query, { targets, options }: Store): Map<string, Set<number>> {
  const ranges = terms.flatMap(({ field, values }) => (field === 'git' ? values[0]!.text : []));
  const logs =
    ranges.length > 0 ? targets.list.filter(({ path, pipe }) => !pipe && statIfPresent(path)?.isFile()) : [];
  if (ranges.length > 0 && logs.length === 0)
    throw new AuditError('git: needs a Beads log that is kept in a git repository');
  return new Map(
    ranges.map((range) => {
      const lines = logs.flatMap(({ path }) => [...linesAddedBy(range, path, options.env)]);
      const entries = lines.flatMap((line) =>
        parseRecord(Buffer.from(line)).found.map(({ object }) => toEntry(object)),
      );
      return [range, new Set(entries.map(({ id }) => keyOf(id)))];
    }),
  );
}
