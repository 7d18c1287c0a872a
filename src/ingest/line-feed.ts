import { dirname } from 'node:path';
import { BEADS } from '../formats/beads/step.ts';
import { statInput } from '../io/paths.ts';
import { AuditError, type Problem } from '../model/errors.ts';
import { JsonFile } from '../io/json/json-file.ts';
import { MAX_LINE_BYTES } from '../io/json/limits.ts';
import { lineNumbersAt, readBytes, startOfLastLine, type Range } from '../io/json/lines.ts';
import { parseRecord } from '../io/json/parse-record.ts';
import type { Feed } from './feed.ts';
import type { JobPool } from '../io/job-pool.ts';
import type { LogIndex } from '../index/log-index.ts';
import type { LabelHome, Origin } from '../index/origin.ts';
import type { Segment } from '../index/segment.ts';
import { indexLines, type BlockRequest } from '../cache/blocks.ts';
import type { Cache, CacheLimits } from '../cache/cache.ts';
import { LogCache } from '../cache/log-cache.ts';
import { atOnce } from '../io/turns.ts';

export interface Tuning extends CacheLimits {
  /** The end of a file that is indexed before anything is drawn. */
  firstBytes: number;
  /** The least that a job reads. */
  sliceBytes: number;
  /** How long a replaced file must have been left alone before it is read. */
  quietMs: number;
}

export const DEFAULT_TUNING: Tuning = {
  firstBytes: 96 * 1024,
  sliceBytes: 2 ** 20,
  quietMs: 200,
  leastCachedBytes: 4 * 2 ** 20,
  mostCacheBytes: 2 ** 30,
};

/** Large slices are cheaper to merge and to keep, and shrinking ones let all threads end together. */
const [LARGEST_SLICE, SLICES_AHEAD] = [16, 12];

/** In slices. */
const WORTH_SKIMMING = 2;
/** A worker has to compile the reader anew, so it pays later than in a search. */
const WORKERS_PAY_LATER = 3;

export interface LineFeedOptions {
  path: string;
  /** Undefined while the file does not exist. */
  file: JsonFile | undefined;
  rank: number;
  home: LabelHome;
  index: LogIndex;
  pool: JobPool;
  tuning: Tuning;
  cache: Cache | undefined;
}

/** A Beads log or a label file, indexed where it lies, from the end backwards. */
export class LineFeed implements Feed {
  readonly work = { done: 0, total: 0 };
  readonly folders: readonly string[];
  readonly #options: LineFeedOptions;
  #file: JsonFile | undefined;
  #origin: Origin | undefined;
  /** Everything before this offset is indexed or in the backlog. */
  #claimed = 0;
  /** The last entry was taken without its newline. */
  #isOpenEnded = false;
  #backlog: Range[] = [];
  #cache: LogCache | undefined;
  /** The part of the backlog that the cache may have. */
  #cached: Range | undefined;
  #isClosed = false;

  constructor(options: LineFeedOptions) {
    this.#options = options;
    this.#file = options.file;
    this.folders = [dirname(options.path)];
  }

  poll(): boolean {
    const { path, home, rank, tuning, cache } = this.#options;
    if (!this.#file) {
      if (!statInput(path)) return true;
      // A log that appears may be in any format, so it has to be recognised afresh.
      if (home.type !== 'sidecar') return false;
      this.#file = new JsonFile(path);
      if (!this.#file.isPlainLines)
        throw new AuditError(`${path} must be UTF-8 with one label a line; save it so`);
    }
    const file = this.#file;
    const isFirst = !this.#origin;
    // Until it has a whole record, nothing says what format it is in.
    const wasEmpty = this.#claimed === 0 && (!isFirst || file.size === 0);
    const change = file.check();
    if (change === 'replaced' || (change === 'grown' && wasEmpty && home.type !== 'sidecar')) return false;
    this.#origin ??= { rank, path, bodies: { format: BEADS, fd: file.fd }, home, isVerbatim: true };
    if (change === 'same' && !isFirst) return true;

    const from = this.#claimed;
    if (this.#isOpenEnded && !/^[\r\n]/.test(readBytes(file.fd, from, 1).toString())) return false;
    const to = this.#endOfEntries(file);
    if (to === from) return true;
    this.#claimed = to;
    this.work.total += to - from;
    const newest = {
      fd: file.fd,
      from: Math.max(from, to - (isFirst ? tuning.firstBytes : tuning.sliceBytes * 4)),
      to,
      size: to,
    };
    if (newest.from > from) this.#backlog.push({ ...newest, from, to: newest.from });
    if (isFirst && newest.from > 0 && home.type !== 'pipe' && cache?.isWorthwhile(to))
      this.#cached = this.#backlog[0];
    this.#index(atOnce(indexLines.run(newest))!.segment, newest);
    return true;
  }

  async drain(afterSlice: () => void): Promise<void> {
    const { pool, cache, tuning } = this.#options;
    if (this.#cached) this.#cache ??= new LogCache(cache!, this.#file!, tuning.sliceBytes);
    const unread = this.work.total - (this.#cache?.sparedBytes ?? 0);
    void pool.prepareFor(unread / WORKERS_PAY_LATER);
    while (this.#backlog.length > 0) {
      for await (const [result, range] of pool.map(indexLines, this.#slices(unread))) {
        if (this.#isClosed) return;
        this.#index(this.#cache?.take(range, result) ?? result!.segment, range);
        afterSlice();
      }
    }
  }

  pendingProblems(): Problem[] {
    const file = this.#file;
    if (!file || this.#claimed === file.size) return [];
    if (/^\s*$/.test(readBytes(file.fd, this.#claimed, 4096).toString())) return [];
    const claimed = this.#claimed;
    return [
      {
        path: file.path,
        message: 'unfinished last line',
        // Counting lines reads the whole file, and the header asks only how many problems there are.
        get line(): number | undefined {
          return lineNumbersAt(file.fd, [claimed])[0];
        },
      },
    ];
  }

  keep(): void {
    this.#cache?.keep();
  }

  close(): void {
    this.#cache?.close();
    this.#isClosed = true;
    this.#backlog = [];
    this.#file?.close();
  }

  /** A last line with no newline counts if it is whole; else its writer may still be at work. */
  #endOfEntries({ fd, size }: JsonFile): number {
    const lastLine = startOfLastLine(fd, this.#claimed, size);
    const rest = size - lastLine > MAX_LINE_BYTES ? undefined : readBytes(fd, lastLine, size - lastLine);
    const entryEnd = rest && parseRecord(rest).found.at(-1)?.end;
    const isWhole = !rest || (entryEnd !== undefined && rest.toString('latin1', entryEnd).trim() === '');
    this.#isOpenEnded = isWhole;
    return isWhole ? size : lastLine;
  }

  *#slices(unread: number): Generator<BlockRequest> {
    for (let range = this.#backlog.at(-1); range; range = this.#backlog.at(-1)) {
      const { sliceBytes } = this.#options.tuning;
      const left = range.to - range.from;
      const usual = Math.min(
        Math.max(Math.floor(left / SLICES_AHEAD), sliceBytes),
        sliceBytes * LARGEST_SLICE,
      );
      // A scrap would be too small to keep.
      const bytes = left < usual * 1.5 ? left : usual;
      const slice =
        range === this.#cached
          ? this.#cache!.lastSliceOf(range, bytes)
          : { ...range, from: Math.max(range.from, range.to - bytes) };
      range.to = slice.from;
      if (range.to === range.from) this.#backlog.pop();
      yield { ...slice, skims: unread > sliceBytes * WORTH_SKIMMING };
    }
  }

  #index(segment: Segment, { from, to }: Range): void {
    this.work.done += to - from;
    const { index } = this.#options;
    const expected = ((index.recordCount + segment.count) / this.work.done) * this.work.total * 1.1;
    // The first slices are too small a sample to size the columns by.
    const isNext = to === this.#claimed && this.work.done === this.work.total;
    index.add({ origin: this.#origin!, segment, isNext, expected: this.work.done >= 2 ** 20 ? expected : 0 });
  }
}
