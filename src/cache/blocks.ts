import { scanLines } from '../formats/beads/scan.ts';
import { SegmentBuilder, type Segment } from '../index/segment.ts';
import type { Job } from '../io/job-pool.ts';
import { NEWLINE, readBytes, readLines, type Lines, type Range } from '../io/json/lines.ts';
import { attempt, checksum } from './entry.ts';
import { Packer, Unpacker, withinShare } from './packing.ts';
import { isPackable, packSegment, unpackSegment, type SegmentHead } from './segments.ts';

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
}

/** Undefined where the log still has the lines of the block that is kept. */
export type BlockResult = { segment: Segment; fresh?: { hash: number; packed: Uint8Array } } | undefined;

const builder = new SegmentBuilder();
const scratch = Buffer.allocUnsafeSlow(2 ** 21);

/** It covers all that a segment is made from. */
const hashOf = ({ bytes, offset, overlong }: Lines): number =>
  overlong ? -1 : checksum(bytes, offset % 2 ** 32) + (bytes.length % 2 ** 20) * 2 ** 32;

/** It is only good until the next is read. */
export const packedBlock = (fd: number, { at, length }: Block): Buffer => readBytes(fd, at, length, scratch);

let room = new Float64Array(0);

/** Undefined if it is damaged. It is only good until the next, since fresh memory would cost more than the unpacking. */
export function keptSegment(fd: number, block: Block): Segment | undefined {
  const packed = attempt(() => packedBlock(fd, block));
  if (!packed || checksum(packed) !== block.check) return undefined;
  const unpacker = new Unpacker<SegmentHead>(packed);
  let used = 0;
  return unpackSegment(unpacker.head, unpacker, (length) => {
    if (used + length > room.length) room = new Float64Array((used + length) * 2);
    return room.subarray(used, (used += length));
  });
}

/** With the block's own line in the list of blocks. */
const LISTING_BYTES = 48;

function pack(
  segment: Segment,
  lines: Lines,
  { from, to }: Range,
): { hash: number; packed: Uint8Array } | undefined {
  if (!isPackable(segment) || (lines.bytes.at(-1) ?? NEWLINE) !== NEWLINE) return undefined;
  const packer = new Packer();
  const packed = withinShare(packer.finish(packSegment(segment, packer)), to - from - LISTING_BYTES * 10);
  return packed && { hash: hashOf(lines), packed };
}

/** The segment of the lines of a Beads log that start within a range, unless the cache has it. */
export const indexLines: Job<BlockRequest, BlockResult> = {
  name: 'lines',
  buffersOf: (result) => (result ? [result.segment.numbers.buffer as ArrayBuffer] : []),
  run(request) {
    const { kept, packs } = request;
    if (kept?.isCurrent) return undefined;
    const lines = readLines(request, scratch);
    if (kept && hashOf(lines) === kept.block.hash) return undefined;
    builder.clear();
    scanLines(lines, builder);
    const segment = builder.build();
    return { segment, fresh: packs ? pack(segment, lines, request) : undefined };
  },
};
