import { LogIndex } from '../index/log-index.ts';
import type { Store } from '../ingest/store.ts';
import type { Query } from './parse.ts';
import { Selection } from './selection.ts';

/** Records, with the index that gives their numbers a meaning. */
export interface Matches {
  index: LogIndex;
  records: Uint32Array;
}

export interface FollowPlan {
  /** Gives the records that match already, before those that come to. */
  fromStart: boolean;
  signal?: AbortSignal;
}

/** Gives each record that arrives or comes to match, once, until the input or the signal ends it. */
export function followMatches(
  store: Store,
  query: Query,
  { fromStart, signal }: FollowPlan,
): AsyncGenerator<Matches> {
  // The start is fixed now and not at the first `next`, so that nothing in between is missed.
  store.refresh();
  const start = { index: store.index, count: fromStart ? 0 : store.index.recordCount };
  const touched = new Set<number>();
  let wake = (): void => {};
  const onNews = (): void => wake();
  const unsubscribe = store.subscribe((change) => {
    for (const record of change.touched) touched.add(record);
    wake();
  });

  async function* follow(selection: Selection): AsyncGenerator<Matches> {
    const pipes = store.targets.list.map(({ pipe }) => pipe);
    for (const pipe of pipes) void pipe?.ended.then(onNews, onNews);
    // Keys outlive git replacing the file, after which nothing must come twice.
    const given = new Set<number>();
    let { index } = store;
    for (let next = 0, isFirst = true; !signal?.aborted; isFirst = false) {
      const woken = new Promise<void>((resolve) => (wake = resolve));
      const hasEnded = pipes.length > 0 && pipes.every((pipe) => pipe?.hasEnded);
      await store.load();
      await selection.settled();
      if (store.index !== index) [index, next] = [store.index, 0];
      const candidates = [...touched].filter((record) => record < next);
      for (; next < index.settledCount; next++) if (selection.has(next)) candidates.push(next);
      const matches = candidates.filter((record) => selection.has(record) && !given.has(index.keyOf(record)));
      const wasThere = (record: number): boolean => {
        const earlier =
          start.count > 0 && !touched.has(record) ? start.index.findKey(index.keyOf(record)) : -1;
        return earlier >= 0 && earlier < start.count;
      };
      const fresh = isFirst ? matches.filter((record) => !wasThere(record)) : matches;
      for (const record of matches) given.add(index.keyOf(record));
      touched.clear();
      if (fresh.length > 0 || isFirst)
        yield { index, records: Uint32Array.from(fresh.toSorted(index.compare)) };
      if (hasEnded) return;
      await woken;
    }
  }

  return (async function* (): AsyncGenerator<Matches> {
    const [selection, stopWatching] = [new Selection(store, query), store.follow()];
    signal?.addEventListener('abort', onNews);
    try {
      yield* follow(selection);
    } finally {
      signal?.removeEventListener('abort', onNews);
      for (const stop of [unsubscribe, stopWatching]) stop();
      selection.close();
    }
  })();
}
