import type { Step } from '../model/step.ts';
import { bodiesOf, jsonIn, spelling, stepAt, windowsOf, type Bodies } from './bodies.ts';
import { bodyAt, requireStep, type BodyHome } from './body-home.ts';
import { verdictFrom } from './label-links.ts';
import type { LogIndex } from './log-index.ts';
import type { Joined } from './rows.ts';

/** Where a record's body stands, and the key that its id must have. */
type Locator = [home: BodyHome, offset: number, length: number, key: number];

/** Some rows with all that belongs to them, by their locators, so that any thread can read them. */
export interface RowPack {
  bodies: Bodies;
  keys: Float64Array;
  /** By the place in the pack of each row that has any. */
  companions: Map<number, Locator[]>;
  signals: Map<number, string[]>;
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
  const locate = (record: number): Locator => [
    index.originOf(record).bodies,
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
      signals: new Map(),
    };
    for (let at = 0; at < count; at++) {
      const record = bodies.records[at]!;
      pack.keys[at] = records.key[record]!;
      const companions = companionsOf(record);
      if (companions.length > 0) pack.companions.set(at, companions.map(locate));
      if (index.findings.heldBy(record) !== '') pack.signals.set(at, index.findings.namesOf(record));
    }
    yield pack;
  }
}

/** A row that has not been parsed yet. It is only good until the next is read. */
export interface RawRow {
  key: number;
  /** Its line, if that is as bd writes one and has no companion. */
  bareLine: Buffer | undefined;
  signals: readonly string[];
  unpack: () => Joined;
}

export function* rawRows({ bodies, keys, companions, signals }: RowPack): Generator<RawRow> {
  const read = ([home, offset, length, key]: Locator): Step =>
    requireStep(home, bodyAt(home, offset, length), key);
  for (const window of windowsOf(bodies)) {
    for (let at = window.from; at < window.to; at++) {
      const flags = bodies.flags[at]!;
      yield {
        key: keys[at]!,
        bareLine: spelling.isAsBdWrites(flags) && !companions.has(at) ? jsonIn(window, at) : undefined,
        signals: signals.get(at) ?? [],
        unpack: () => ({
          signals: signals.get(at) ?? [],
          step: stepAt(bodies, window, at, keys[at]),
          verdict: verdictFrom(flags),
          companions: companions.get(at)?.map(read) ?? [],
        }),
      };
    }
  }
}
