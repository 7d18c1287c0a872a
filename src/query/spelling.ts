import { bodiesOf, type Bodies } from '../index/bodies.ts';
import type { Store } from '../ingest/store.ts';
import {
  collectCandidates,
  isSpellable,
  probeFor,
  wordsIn,
  type SpellingProbe,
} from './spelling-candidates.ts';

const STEP = 16_384;
const MOST_SPELLINGS = 24;
const MOST_DISTANT_SPELLINGS = 4;

export interface SpellingRequest {
  /** Stops, with no spellings, as soon as the word itself is found. */
  onlyIfAbsent: boolean;
  isCancelled: () => boolean;
}

async function rank(word: string, vocabulary: readonly string[], probe: SpellingProbe): Promise<string[]> {
  const { default: Fuse } = await import('fuse.js');
  const close = vocabulary.filter((candidate) => probe.oneTypo.test(candidate));
  // Fuse counts a swap as two errors, so two are allowed; words one typo away leave no room for those further off.
  const fuse = new Fuse(close.length > 0 ? close : vocabulary, {
    threshold: 2.01 / word.length,
    ignoreLocation: true,
  });
  return fuse
    .search(word, { limit: close.length > 0 ? MOST_SPELLINGS : MOST_DISTANT_SPELLINGS })
    .map(({ item }) => item);
}

/** A word's near spellings among the log's words, nearest first. Undefined if it was not looked up to the end. */
export async function nearSpellings(
  store: Store,
  word: string,
  request: SpellingRequest,
): Promise<string[] | undefined> {
  if (!isSpellable(word)) return request.onlyIfAbsent ? undefined : [];
  const { index, pool } = store;
  const probe = probeFor(word);
  const titles = [...index.titles.values()];
  if (request.onlyIfAbsent && titles.some((title) => probe.exact.text.test(title))) return undefined;
  const vocabulary = new Set(wordsIn(titles.join(' '), probe));

  function* inputs(): Generator<{ bodies: Bodies; probe: SpellingProbe }> {
    for (let from = 0; from < index.settledCount; from += STEP) {
      const records: number[] = [];
      // In a blind review, the words of others' reasons must not show as spellings.
      const { labels } = index;
      for (let record = from; record < Math.min(from + STEP, index.settledCount); record++)
        if (!labels.isBlind || !labels.isLabel(record)) records.push(record);
      for (const bodies of bodiesOf(index, records)) yield { bodies, probe };
    }
  }
  for await (const [{ words, occurs }] of pool.map(collectCandidates, inputs())) {
    if (request.isCancelled() || (occurs && request.onlyIfAbsent)) return undefined;
    for (const found of words) vocabulary.add(found);
  }
  vocabulary.delete(word.toLowerCase());
  return rank(word, [...vocabulary].toSorted(), probe);
}
