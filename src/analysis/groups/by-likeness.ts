import { setImmediate as nextTurn } from 'node:timers/promises';
import { bodiesOf, type Bodies } from '../../index/bodies.ts';
import type { Store } from '../../ingest/store.ts';
import type { CauseKind } from '../../model/causes.ts';
import { sharedPart } from '../../model/likeness.ts';
import { rowsWhere } from '../../query/choices.ts';
import { findCauses, MOST_SAMPLES } from './cause-job.ts';
import { NO_GROUP, Numbering, type Dimension } from './dimension.ts';

/** Reads the rows that have such a text, and puts those together whose texts are alike. */
export async function byLikeness(
  { index, pool }: Store,
  kind: CauseKind,
  rows: Uint32Array,
): Promise<Dimension> {
  const candidates = rowsWhere(rows, index.stateTest(kind === 'error' ? 'failed' : 'reasoned'));
  function* inputs(): Generator<{ bodies: Bodies; kind: CauseKind }> {
    // In the order of arrival, neighbours are read together.
    for (const bodies of bodiesOf(index, candidates.toSorted())) yield { bodies, kind };
  }
  const causes = new Numbering<string>();
  const groups = new Map<number, readonly number[]>();
  const samples = new Map<string, string[]>();
  for await (const [found, { bodies }] of pool.map(findCauses, inputs())) {
    for (const [at, name] of found.names.entries())
      if (name !== '') groups.set(bodies.records[at]!, causes.of(name));
    for (const [name, texts] of found.samples)
      samples.set(name, [...new Set([...(samples.get(name) ?? []), ...texts])].slice(0, MOST_SAMPLES));
    // Until its workers have started, the pool works on this thread.
    await nextTurn();
  }
  return {
    groupsOf: (record) => groups.get(record) ?? NO_GROUP,
    valuesOf: (group) => [sharedPart(samples.get(causes.keys[group]!)!.toSorted())],
    termsOf: (group) => `${kind === 'error' ? 'is:failed ' : ''}alike:${causes.keys[group]}`,
  };
}
