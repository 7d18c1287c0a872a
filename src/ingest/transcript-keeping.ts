import { closeSync, openSync } from 'node:fs';
import { attempt, readEntry, writeEntry, type Entry } from '../cache/entry.ts';
import { filterOf } from '../cache/words.ts';
import type { Bodies } from '../index/bodies.ts';
import type { WordFilter } from '../index/word-filter.ts';
import type { LongJob } from '../io/job-pool.ts';
import { decoderFor } from '../io/json/decoding.ts';
import { stampNow, type Stamp } from '../io/stamp.ts';
import { packPlaces, packReading, type Places, type Reading } from './transcript-entry.ts';

/** One entry to write. `stamp` is what its transcript had before it was read. */
export type Keeping = { entry: Entry; stamp: Stamp } & (
  | { reading: Reading; allowance: number }
  | { places: Places }
  | { bodies: Bodies[]; version: string; size: number }
);

const FILTER_SHARE = 1 / 40;

function* packed(keeping: Keeping, fd: number): Generator<void, Uint8Array | undefined> {
  const { entry, stamp } = keeping;
  if ('reading' in keeping)
    return packReading(keeping.reading, { path: entry.source, stamp, fd }, keeping.allowance);
  if ('places' in keeping) return packPlaces(keeping.places, stamp, fd);
  const filter = yield* filterOf(keeping.bodies, keeping.size * FILTER_SHARE);
  return Buffer.concat([Buffer.from(`${keeping.version}\n`), filter]);
}

export function recallWords(entry: Entry, version: string): WordFilter | undefined {
  const content = readEntry(entry);
  return content?.toString('latin1', 0, version.length + 1) === `${version}\n`
    ? content.subarray(version.length + 1)
    : undefined;
}

/** Its failure is no one's business: the transcript is read again next time. */
export const keepTranscript: LongJob<Keeping, void> = {
  name: 'keep-transcript',
  *run(keeping) {
    const fd = attempt(() => openSync(keeping.entry.source, 'r'));
    if (fd === undefined) return;
    try {
      // A compressed file would have to be unpacked for each of its texts.
      const content = decoderFor(fd) ? undefined : yield* packed(keeping, fd);
      writeEntry(keeping.entry, stampNow(fd) === keeping.stamp.split(',')[0] ? content : undefined);
    } catch {
      writeEntry(keeping.entry, undefined);
    } finally {
      closeSync(fd);
    }
  },
};
