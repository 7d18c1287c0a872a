import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Cache } from '../cache/cache.ts';
import { TRANSCRIPT_FORMATS } from '../formats/registry.ts';
import { isInProject } from '../formats/transcripts/project.ts';
import { bodiesIn } from '../index/bodies.ts';
import type { Origin } from '../index/origin.ts';
import type { WordFilter } from '../index/word-filter.ts';
import type { JobPool } from '../io/job-pool.ts';
import { settledStamp, type Stamp } from '../io/stamp.ts';
import { digest } from '../model/hash.ts';
import { LEAST_FILTERED_BYTES, recallPlaces, recallReading, type Reading } from './transcript-entry.ts';
import type { Pace } from './feed.ts';
import type { Grown, TranscriptFile } from './transcript-files.ts';
import { keepTranscript, recallWords, type Keeping } from './transcript-keeping.ts';
import { noReport, type TranscriptPart, type TranscriptReport } from './transcript-report.ts';
import { atOnce } from '../io/turns.ts';

/** No entry of a smaller file would be within its own share. */
const LEAST_FILE_BYTES = 12 * 1024;
/** What the larger files leave of a tenth of all is shared out among those under this size. */
const [SMALL_FILE_BYTES, SPARE_SHARE] = [64 * 1024, 0.007];
const LEAST_ENTRY_BYTES = 1500;

/** A transcript as it was when this run first met it. */
interface Met {
  stamp: Stamp;
  parts: TranscriptPart[];
  /** Set once all of it has been read or recalled. */
  report?: TranscriptReport;
  origin?: Origin;
  owed: Set<'reading' | 'places' | 'words'>;
  words?: { filter: WordFilter | undefined };
}

const versionOf = ({ stamp, report }: Met): string =>
  digest(JSON.stringify([stamp, [...report!.grounds.spills]]));

/** That of the transcript, and then those of the files that it is read with. */
function stampOf({ file, stamp }: Grown): Stamp | undefined {
  const stamps = [stamp];
  for (const format of TRANSCRIPT_FORMATS)
    for (const path of format.filesBeside?.(file.request.path) ?? []) stamps.push(settledStamp(path));
  return stamps.includes(undefined) ? undefined : stamps.join();
}

/** Gives the transcripts that have not changed since they were kept, and keeps the others once they are read. */
export class TranscriptCache {
  readonly #cache: Cache;
  readonly #met = new Map<TranscriptFile, Met>();
  readonly #asked = new Set<TranscriptFile>();

  /** What the entry of a small file may take, whatever its size. */
  readonly #allowance: number;

  constructor(cache: Cache, files: readonly Grown[]) {
    this.#cache = cache;
    const total = files.reduce((sum, { size }) => sum + size, 0);
    const each = (total * SPARE_SHARE) / files.filter(({ size }) => size < SMALL_FILE_BYTES).length;
    this.#allowance = each < LEAST_ENTRY_BYTES ? 0 : Math.min(each, SMALL_FILE_BYTES / 10);
  }

  /** Call it before a file is read. Undefined if it has to be. */
  recall(grown: Grown): Reading | undefined {
    const { file, size } = grown;
    const { path, fd, project } = file.request;
    if (file.report) this.#met.delete(file);
    if (file.report || this.#asked.has(file) || fd !== undefined) return undefined;
    // Whether a small file is the project's is found as quickly in itself.
    if (size === 0 || (size < LEAST_FILE_BYTES && (project || this.#allowance === 0))) return undefined;
    this.#asked.add(file);
    const entry = this.#cache.entry(path, 'steps');
    const stamp = stampOf(grown);
    if (stamp === undefined) return undefined;
    const met: Met = { stamp, parts: [], owed: new Set() };
    this.#met.set(file, met);

    const known = project && recallPlaces(this.#cache.entry(path, 'places'), stamp);
    const place = project && known?.places.find((one) => isInProject(project, one));
    if (known?.end !== undefined && !place)
      return {
        parts: [],
        report: { ...noReport(), mark: known.mark, place: known.places[0], elsewhereTo: known.end },
      };
    const isWanted = !project || place;
    const reading = isWanted && recallReading(entry, stamp);
    if (!isWanted) met.owed.add('places');
    if (!reading) return void met.owed.add('reading');
    reading.report.place = place;
    return reading;
  }

  add(file: TranscriptFile, part: TranscriptPart): void {
    this.#met.get(file)?.parts.push(part);
  }

  /** Says that a file has been read to its end. */
  finish(file: TranscriptFile): void {
    const met = this.#met.get(file);
    if (met && !file.report!.grounds.hasFailed) met.report = file.report;
  }

  /** The filter of a file's words, while it is unchanged. One that is missing is made when the others are kept. */
  wordsOf(file: TranscriptFile, origin: Origin): Origin['words'] {
    const own = this.#met.get(file);
    if (own) own.origin = origin;
    return () => {
      const met = this.#met.get(file);
      if (!met?.report || met.report.mark!.size < LEAST_FILTERED_BYTES) return undefined;
      if (!met.words) {
        met.words = { filter: recallWords(this.#cache.entry(file.request.path, 'words'), versionOf(met)) };
        if (!met.words.filter) met.owed.add('words');
      }
      return met.words.filter;
    };
  }

  /** Someone at the keys may search at any moment, so `aside` makes the filters too. */
  async keep(pool: JobPool, pace: Pace): Promise<void> {
    for (const { origin } of pace === 'aside' ? this.#met.values() : []) {
      origin?.words?.();
      await nextTurn();
    }
    const keepings = [...this.#keepings()];
    if (keepings.length === 0) return;
    this.#cache.noteGrowth();
    if (pace === 'at-once') for (const keeping of keepings) atOnce(keepTranscript.run(keeping));
    else
      for await (const _ of pool.map<Keeping, void>(
        { ...keepTranscript, mayStall: pace === 'aside' },
        keepings,
      ));
    for (const met of this.#met.values()) if (!met.words?.filter) met.words = undefined;
  }

  *#keepings(): Generator<Keeping, void> {
    for (const [{ request }, met] of this.#met) {
      const { stamp, report, parts, origin, owed } = met;
      if (!report?.mark) continue;
      const { mark, grounds, elsewhereTo } = report;
      const to = (kind: string): Pick<Keeping, 'entry' | 'stamp'> => ({
        entry: this.#cache.entry(request.path, kind),
        stamp,
      });
      if (owed.delete('places'))
        yield { ...to('places'), places: { places: grounds.places, mark, end: elsewhereTo } };
      if (owed.delete('reading') && report.format)
        yield {
          ...to('steps'),
          reading: { report, parts },
          allowance: mark.size < SMALL_FILE_BYTES ? this.#allowance : 0,
        };
      if (!owed.delete('words') || [...grounds.spills.values()].includes(undefined)) continue;
      const segments = parts.map(({ segment }) => segment);
      const bodies = [...bodiesIn(segments, origin!.bodies)];
      yield { ...to('words'), bodies, version: versionOf(met), size: mark.size };
    }
  }
}
