import { scanLines } from '../formats/beads/scan.ts';
import { Slab } from '../index/columns.ts';
import { idleBuilder } from '../index/segment-builder.ts';
import type { Segment } from '../index/segment.ts';
import type { LongJob } from '../io/job-pool.ts';
import { readBytes, readLines, startOfLastLine, type Lines, type Range } from '../io/json/lines.ts';
import type { Work } from '../io/turns.ts';
import { attempt, checksum } from './entry.ts';
import { Packer, Unpacker, withinShare } from './packing.ts';
import { packSegment, unpackSegment, type SegmentHead } from './segments.ts';
import { SourceHash } from './source-hash.ts';
import { NEWLINE } from '../text/bytes.ts';

/** A stretch of a log whose segment is kept. */
export interface Block {
  from: number;
  to: number;
  /** Of the lines that start within it. */
  hash: number;
  /** Where its packed segment stands, and the checksum of that. */
  at: number;
  length: number;
  check: number;
}

export interface BlockRequest extends Range {
  /** What the cache has for this range. `isCurrent`: the log is known not to have changed there. */
  kept?: { block: Block; isCurrent: boolean };
  /** A segment that had to be made is wanted packed too. */
  packs?: boolean;
  skims?: boolean;
}

/** Undefined where the log still has the lines of the block that is kept. */
export type BlockResult = { segment: Segment; fresh?: { hash: number; packed: Uint8Array } } | undefined;

/** With where each line that has a problem starts. Its message may quote it, so the line is read again. */
type BlockHead = [SegmentHead, troubledLines: number[]];

/** It stays in the processor's cache from being read to being hashed. */
const PIECE_BYTES = 512 * 1024;
const MOST_TROUBLED_LINES = 1000;
/** With the block's own line in the list of blocks. */
const LISTING_BYTES = 48;

const scratch = Buffer.allocUnsafeSlow(2 ** 21);
const slab = new Slab(0, 2 ** 21);
const packer = new Packer();

/** Gives the lines of a range to `take`. Its hash covers all that a segment is made from, and is -1 if they may yet change. */
function* readPieces(range: Range, take?: (lines: Lines) => void, isHashed = true): Work<number> {
  let hash = isHashed ? new SourceHash() : undefined;
  for (let { from } = range; from < range.to;) {
    const lines = readLines({ ...range, from, to: Math.min(range.to, from + PIECE_BYTES) }, scratch);
    from = Math.max(lines.next, from + 1);
    if (lines.overlong || (lines.bytes.at(-1) ?? NEWLINE) !== NEWLINE) hash = undefined;
    hash?.add(lines);
    take?.(lines);
    if (from < range.to) yield;
  }
  return hash?.finish() ?? -1;
}

/** It is only good until the next is read. */
export const packedBlock = (fd: number, { at, length }: Block): Buffer => readBytes(fd, at, length, scratch);

function problemsOn(lines: readonly number[], log: Range): Segment['problems'] {
  const builder = idleBuilder();
  for (const from of lines) scanLines(readLines({ ...log, from, to: from + 1 }), builder);
  return builder.finish().problems;
}

/** Undefined if it is damaged. It is only good until the next, since fresh memory would cost more than the unpacking. */
export function keptSegment(fd: number, block: Block, log: Range): Segment | undefined {
  const packed = attempt(() => packedBlock(fd, block));
  if (!packed || checksum(packed) !== block.check) return undefined;
  const unpacker = new Unpacker<BlockHead>(packed, slab.reuse());
  const [head, troubledLines] = unpacker.head;
  const segment = unpackSegment(head, unpacker);
  if (troubledLines.length > 0) segment.problems = problemsOn(troubledLines, log);
  return segment;
}

function pack(segment: Segment, { fd, from, to }: Range): Uint8Array | undefined {
  if (segment.problems.length > MOST_TROUBLED_LINES) return undefined;
  const lines = new Set(segment.problems.map(([offset]) => startOfLastLine(fd, 0, offset)));
  const head: BlockHead = [packSegment(segment, packer), [...lines]];
  return withinShare(packer.finish(head), to - from - LISTING_BYTES * 10);
}

/** The segment of the lines of a Beads log that start within a range, unless the cache has it. */
export const indexLines: LongJob<BlockRequest, BlockResult> = {
  name: 'lines',
  buffersOf: (result) => (result ? [result.segment.rows.key.buffer as ArrayBuffer] : []),
  *run(request) {
    const { kept, packs = false, skims } = request;
    if (kept && (kept.isCurrent || (yield* readPieces(request)) === kept.block.hash)) return undefined;
    const builder = idleBuilder();
    const hash = yield* readPieces(request, (lines) => scanLines(lines, builder, skims), packs);
    const segment = builder.finish();
    const packed = hash >= 0 && packs ? pack(segment, request) : undefined;
    return { segment, fresh: packed && { hash, packed } };
  },
};
