import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Cache } from '../cache/cache.ts';
import type { LogIndex } from '../index/log-index.ts';
import type { Feed, Pace } from './feed.ts';

/** Writes what some feeds have read to the cache, and then tidies it. */
export async function keepFeeds(feeds: readonly Feed[], cache: Cache, pace: Pace): Promise<void> {
  const keeping = feeds.map(async (feed) => feed.keep?.(pace));
  if (pace !== 'at-once') await Promise.allSettled(keeping);
  for (const _ of cache.sweep()) if (pace !== 'at-once') await nextTurn();
}

/** Every search looks at what the labels say, so on a screen that is read before the first one. */
export async function recallLabels(index: LogIndex, isWanted: () => boolean): Promise<void> {
  const recalling = index.labels.recallWords();
  while (isWanted() && !recalling.next().done) await nextTurn();
}
