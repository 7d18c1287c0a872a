import type { Entry } from '../model/entry.ts';
import type { Verdict } from '../model/labels.ts';
import { bodiesOf, bodyIn, entryIn, windowsOf, type Bodies } from './bodies.ts';
import { verdictFrom } from './label-links.ts';
import type { LogIndex } from './log-index.ts';
import { staleError } from './rows.ts';
import { readBytes } from '../io/json/lines.ts';

/** Where a record's JSON stands, and the key that its id must have. */
type Place = [fd: number, offset: number, length: number, key: number];

/** Some rows with all that belongs to them, as places on disk, so that any thread can read them. */
export interface RowPack {
  bodies: Bodies;
  keys: Float64Array;
  /** For each row that has companions, its place in the pack and theirs on disk. */
  companions: Map<number, Place[]>;
}

export interface Unpacked {
  entry: Entry;
  verdict: Verdict | null;
  companions: Entry[];
}

const PACK_BYTES = 256 * 1024;

/** `companionsOf` names the other records that each row needs; by default, its standing labels. */
export function* packRows(
  index: LogIndex,
  rows: ArrayLike<number>,
  companionsOf = (record: number): readonly number[] =>
    index.labels.standing(record).map((link) => link.record),
): Generator<RowPack> {
  const { records } = index;
  const placeOf = (record: number): Place => [
    index.originOf(record).fd,
    records.offset[record]!,
    records.length[record]!,
    records.key[record]!,
  ];
  for (const bodies of bodiesOf(index, rows, PACK_BYTES)) {
    const count = bodies.records.length;
    const pack: RowPack = {
      bodies,
      keys: new Float64Array(count),
      companions: new Map(),
    };
    for (let at = 0; at < count; at++) {
      const record = bodies.records[at]!;
      pack.keys[at] = records.key[record]!;
      const companions = companionsOf(record);
      if (companions.length > 0) pack.companions.set(at, companions.map(placeOf));
    }
    yield pack;
  }
}

function checked(body: Buffer, key: number): Entry {
  const entry = entryIn(body, key);
  if (!entry) throw staleError();
  return entry;
}

/** A row whose own JSON has not been parsed yet. `body` is only good until the next row is read. */
export interface RawRow extends Omit<Unpacked, 'entry'> {
  body: Buffer;
  key: number;
  flags: number;
}

export function* rawRows({ bodies, keys, companions }: RowPack): Generator<RawRow> {
  const { flags } = bodies;
  for (const window of windowsOf(bodies)) {
    for (let at = window.from; at < window.to; at++) {
      yield {
        body: bodyIn(window, bodies, at),
        key: keys[at]!,
        flags: flags[at]!,
        verdict: verdictFrom(flags[at]!),
        companions:
          companions
            .get(at)
            ?.map(([fd, offset, length, key]) => checked(readBytes(fd, offset, length), key)) ?? [],
      };
    }
  }
}

export function unpack({ body, key, verdict, companions }: RawRow): Unpacked {
  return { entry: checked(body, key), verdict, companions };
}
