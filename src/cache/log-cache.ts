import { closeSync, openSync } from 'node:fs';
import type { Segment } from '../index/segment.ts';
import type { Range } from '../io/json/lines.ts';
import { afterOwnAppends, settledStamp, stampNow, type Stamp } from '../io/stamp.ts';
import {
  indexLines,
  keptSegment,
  packedBlock,
  type Block,
  type BlockRequest,
  type BlockResult,
} from './blocks.ts';
import type { Cache } from './cache.ts';
import { attempt, checksum, Draft, readEntry, writeEntry, type Entry } from './entry.ts';
import { Packer, Unpacker } from './packing.ts';
import { Slab } from '../index/columns.ts';
import { atOnce } from '../io/turns.ts';

const MEMBERS = ['from', 'to', 'hash', 'at', 'length', 'check'] as const;

interface Listing {
  /** The log had all of these blocks while it had this stamp. */
  stamp?: Stamp;
  /** In the order of the log. */
  blocks: Block[];
}

function packListing({ stamp, blocks }: Listing): Uint8Array {
  const packer = new Packer();
  for (const member of MEMBERS) packer.numbers(blocks.map((block) => block[member]));
  return packer.finish({ stamp, count: blocks.length });
}

function unpackListing(packed: Buffer): Listing {
  const unpacker = new Unpacker<{ stamp?: Stamp; count: number }>(packed, new Slab(0));
  const { stamp, count } = unpacker.head;
  const [from, to, hash, at, length, check] = MEMBERS.map(() => unpacker.numbers(count));
  const blockAt = (_: unknown, row: number): Block => ({
    from: from![row]!,
    to: to![row]!,
    hash: hash![row]!,
    at: at![row]!,
    length: length![row]!,
    check: check![row]!,
  });
  return { stamp, blocks: Array.from({ length: count }, blockAt) };
}

/** The cache of one Beads log during one load: a file of packed blocks, and a list of them. */
export class LogCache {
  readonly #cache: Cache;
  readonly #entries: Record<'list' | 'blocks', Entry>;
  readonly #stamp: Stamp | undefined;
  readonly #listed: Listing = { blocks: [] };
  readonly #sliceBytes: number;
  #fd: number | undefined;
  /** The listed blocks that the load has not come to. */
  readonly #ahead: Block[];
  readonly #confirmed: Block[] = [];
  /** New blocks, until they are enough to be worth a new file, and then those that are in it. */
  readonly #held: [Block, Uint8Array][] = [];
  readonly #written: Block[] = [];
  #draft: Draft | undefined;
  #isOver = false;

  /** Make it before any block is read from the log. */
  constructor(cache: Cache, { path, fd }: { path: string; fd: number }, sliceBytes: number) {
    this.#cache = cache;
    this.#sliceBytes = sliceBytes;
    this.#stamp = settledStamp(fd);
    this.#entries = { list: cache.entry(path, 'list'), blocks: cache.entry(path, 'blocks') };
    const packed = readEntry(this.#entries.list);
    this.#fd = packed && attempt(() => openSync(this.#entries.blocks.path, 'r'));
    if (this.#fd !== undefined) this.#listed = unpackListing(packed!);
    this.#ahead = [...this.#listed.blocks];
    // Our own append leaves a stamp that counts although it is recent.
    if (this.#listed.stamp === stampNow(fd)) this.#stamp = this.#listed.stamp;
  }

  /** How much of the log need not be read at all. */
  get sparedBytes(): number {
    return this.#isCurrent ? this.#listed.blocks.reduce((sum, { from, to }) => sum + to - from, 0) : 0;
  }

  /** The last slice of a range, cut so as to meet the blocks that are kept. */
  lastSliceOf(range: Range, bytes: number): BlockRequest {
    const { fd, to, size } = range;
    while (this.#ahead.length > 0 && this.#ahead.at(-1)!.to > to) this.#ahead.pop();
    const block = this.#ahead.at(-1);
    if (block?.to !== to)
      return { fd, from: Math.max(range.from, block?.to ?? 0, to - bytes), to, size, packs: true };
    const kept = { block, isCurrent: this.#isCurrent };
    return { fd, from: block.from, to, size, packs: true, kept };
  }

  /** The segment of a slice, from its job or from the cache. */
  take(request: BlockRequest, result: BlockResult): Segment {
    const { kept } = request;
    const known = result ? undefined : keptSegment(this.#fd!, kept!.block, request);
    if (known) {
      this.#confirmed.push(kept!.block);
      return known;
    }
    const { segment, fresh } = result ?? atOnce(indexLines.run({ ...request, kept: undefined }))!;
    if (fresh && !this.#isOver) this.#add(request, fresh.hash, fresh.packed);
    return segment;
  }

  /** Once all is loaded, puts what was learnt in the place of what was kept. */
  keep(): void {
    const stamp = this.#stamp && afterOwnAppends(this.#stamp);
    const hasShrunk = this.#confirmed.length < this.#listed.blocks.length;
    const isKnown =
      !this.#draft && !hasShrunk && (stamp === this.#listed.stamp || this.#confirmed.length === 0);
    if (!this.#isOver && !isKnown) attempt(() => this.#publish(stamp, hasShrunk));
    this.close();
  }

  /** Also when the process ends first, which must leave no draft behind. */
  readonly close = (): void => {
    process.off('exit', this.close);
    this.#isOver = true;
    this.#draft?.discard();
    if (this.#fd !== undefined) closeSync(this.#fd);
    this.#fd = undefined;
  };

  get #isCurrent(): boolean {
    return this.#stamp !== undefined && this.#stamp === this.#listed.stamp;
  }

  /** New blocks go to the disk as they come, since holding them would take a third as much memory as the index. */
  #add({ from, to }: Range, hash: number, packed: Uint8Array): void {
    this.#held.push([{ from, to, hash, at: 0, length: packed.length, check: checksum(packed) }, packed]);
    const heldBytes = this.#held.reduce((sum, [block]) => sum + block.to - block.from, 0);
    if (!this.#draft && heldBytes < this.#sliceBytes) return;
    this.#isOver = !attempt(() => {
      if (!this.#draft) process.once('exit', this.close);
      this.#draft ??= new Draft(this.#entries.blocks);
      for (const [block, bytes] of this.#held.splice(0)) this.#write(block, bytes);
      return true;
    });
  }

  #write(block: Block, packed: Uint8Array): void {
    this.#written.push({ ...block, at: this.#draft!.add(packed) });
  }

  #publish(stamp: Stamp | undefined, hasShrunk: boolean): void {
    if (hasShrunk) this.#draft ??= new Draft(this.#entries.blocks);
    if (this.#draft) {
      for (const [block, packed] of this.#held) this.#write(block, packed);
      for (const block of this.#confirmed) this.#write(block, packedBlock(this.#fd!, block));
      this.#draft.publish();
      this.#cache.noteGrowth();
    }
    const blocks = (this.#draft ? this.#written : this.#confirmed).toSorted(
      (left, right) => left.from - right.from,
    );
    writeEntry(this.#entries.list, packListing({ stamp, blocks }));
  }
}
