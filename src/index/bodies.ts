import { toEntry, type Entry } from '../model/entry.ts';
import { keyOf } from '../model/hash.ts';
import { readBytes, SMALL_STRING_BYTES } from '../io/json/lines.ts';
import { parseJson } from '../text/exact-json.ts';
import { isObject } from '../text/json.ts';
import type { LogIndex } from './log-index.ts';

/** Where some records stand in one file, for a job to read them. */
export interface Bodies {
  fd: number;
  records: Uint32Array;
  offsets: Float64Array;
  lengths: Uint32Array;
  flags: Uint32Array;
}

const JOB_BYTES = 2 ** 20;
const MOST_RECORDS = 4096;
/** Reading over a gap this small is cheaper than another system call. */
const LARGEST_GAP = 4096;

/** Cuts a list of records into jobs of about equal size, keeping their order. */
export function* bodiesOf(
  index: LogIndex,
  records: ArrayLike<number>,
  jobBytes = JOB_BYTES,
): Generator<Bodies> {
  for (let from = 0; from < records.length;) {
    const { origin, offset, length, flags } = index.records;
    const rank = origin[records[from]!];
    let to = from;
    for (let bytes = 0; to < records.length && to - from < MOST_RECORDS && bytes < jobBytes; to++) {
      if (origin[records[to]!] !== rank) break;
      bytes += length[records[to]!]!;
    }
    const count = to - from;
    const bodies: Bodies = {
      fd: index.originOf(records[from]!).fd,
      records: new Uint32Array(count),
      offsets: new Float64Array(count),
      lengths: new Uint32Array(count),
      flags: new Uint32Array(count),
    };
    for (let at = 0; at < count; at++) {
      const record = records[from + at]!;
      bodies.records[at] = record;
      bodies.offsets[at] = offset[record]!;
      bodies.lengths[at] = length[record]!;
      bodies.flags[at] = flags[record]!;
    }
    yield bodies;
    from = to;
  }
}

/** Neighbouring bodies `from` up to `to`, read together. `bytes` starts at the file offset `base`. */
export interface Window {
  bytes: Buffer;
  view: DataView;
  base: number;
  from: number;
  to: number;
}

export const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

const scratch = Buffer.allocUnsafeSlow(SMALL_STRING_BYTES);

/** Each window's bytes are only good until the next is read. */
export function* windowsOf({ fd, offsets, lengths }: Bodies): Generator<Window> {
  for (let from = 0; from < offsets.length;) {
    const base = offsets[from]!;
    let end = base + lengths[from]!;
    let to = from + 1;
    for (; to < offsets.length; to++) {
      const gap = offsets[to]! - end;
      if (gap < 0 || gap > LARGEST_GAP || offsets[to]! + lengths[to]! - base > SMALL_STRING_BYTES) break;
      end = offsets[to]! + lengths[to]!;
    }
    const bytes = readBytes(fd, base, end - base, scratch);
    yield { bytes, view: viewOf(bytes), base, from, to };
    from = to;
  }
}

export function bodyIn({ bytes, base }: Window, bodies: Bodies, at: number): Buffer {
  const start = bodies.offsets[at]! - base;
  return bytes.subarray(start, start + bodies.lengths[at]!);
}

/** Parses a body that was checked when it was indexed. Undefined if its file has been rewritten since. */
export function entryIn(body: Buffer, key?: number): Entry | undefined {
  try {
    const value: unknown = parseJson(body.toString());
    const entry = isObject(value) ? toEntry(value) : undefined;
    return entry && (key === undefined || keyOf(entry.id) === key) ? entry : undefined;
  } catch {
    return undefined;
  }
}
