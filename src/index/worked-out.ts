// The fields of `fields.ts` that follow from other records, or from other fields.

import { plus, TOKEN_KINDS } from '../model/tokens.ts';
import { several, valuesIn, type Measure, type Standing } from './field-types.ts';
import { inFolder, pathWithin } from '../formats/writes/paths.ts';

export const ofSession =
  (field: 'folder' | 'checkout') =>
  (index: Standing) =>
  (record: number): string => {
    const session = index.sessions.of(record);
    return session < 0 ? '' : index.valueOf(field, session);
  };

export const countOf =
  (state: 'failed' | 'asked' | 'called') =>
  (index: Standing): Measure => {
    const holds = index.stateTest(state);
    return index.sessions.summed((record) => Number(holds(record)));
  };

export const sessionCountOf =
  (state: 'asked' | 'called') =>
  (index: Standing): Measure => {
    const count = countOf(state)(index);
    let last: { size: number; session: number; count: number } | undefined;
    return (record) => {
      const session = index.sessions.of(record);
      if (session < 0) return undefined;
      const size = index.sessions.rowsOf(session).length;
      // Neighbours mostly share a session, which would be counted again for each of its rows.
      if (last?.session !== session || last.size !== size)
        last = { size, session, count: count(session) ?? 0 };
      return last.count;
    };
  };

export function totalTokens(index: Standing): Measure {
  const counts = TOKEN_KINDS.map((kind) => index.quantity(kind));
  return index.sessions.summed((record) => {
    let total: number | undefined;
    for (const count of counts) total = plus(total, count(record));
    return total;
  });
}

/** A session that does not record its length lasts until the end of its last step. */
export function latencyOf(index: Standing): Measure {
  const own = index.quantity('duration');
  return (record) => {
    const recorded = own(record);
    if (recorded !== undefined || !index.sessions.has(record)) return recorded;
    const ends = Array.from(index.sessions.rowsOf(record), (row) => index.timeOf(row) + (own(row) ?? 0));
    return ends.reduce((longest, end) => Math.max(longest, end - index.timeOf(record)), 0);
  };
}

/** A path as it is known inside a folder, so that one file has one name whichever way an agent gave it. */
const nameWithin = (folder: string, path: string): string =>
  (folder && pathWithin(inFolder('', folder), inFolder('', path))) || inFolder('', path);

export function filesOf(index: Standing): (record: number) => string {
  const folderOf = ofSession('folder')(index);
  return (record) => {
    const paths = index.valueOf('paths', record);
    return paths && several(valuesIn(paths).map((path) => nameWithin(folderOf(record), path)));
  };
}
