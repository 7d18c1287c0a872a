import { UNTIMED } from './flags.ts';
import type { Records } from './records.ts';

/** Keeps each entry that has no time beside its neighbour in the file, by lending it that neighbour's time. */
export class Untimed {
  readonly #records: Records;
  /** For each origin, the record that stands last in it. */
  readonly #last = new Map<number, number>();
  /** Origins in which some record's neighbour was not loaded yet. */
  readonly #unplaced = new Set<number>();

  constructor(records: Records) {
    this.#records = records;
  }

  /** Places a run of new records, which stand in file order. `isNext`: all that stands before them is loaded. */
  add(from: number, to: number, isNext: boolean): void {
    if (from === to) return;
    const { flags, origin, comparePlaces } = this.#records;
    const last = this.#last.get(origin[from]!);
    const isAtEnd = last === undefined || comparePlaces(last, from) < 0;
    if (isAtEnd) this.#last.set(origin[from]!, to - 1);
    for (let record = from; record < to; record++) {
      if ((flags[record]! & UNTIMED) === 0) continue;
      if (record > from) this.#lend(record - 1, record);
      else {
        if (!isNext || last === undefined) this.#unplaced.add(origin[from]!);
        const firstTimed = flags.subarray(from, to).findIndex((bits) => (bits & UNTIMED) === 0);
        this.#lend(isAtEnd && last !== undefined ? last : firstTimed < 0 ? -1 : from + firstTimed, record);
      }
    }
  }

  /** Says that two copies of an entry have traded places. */
  swapped(earlier: number, later: number): void {
    const { flags, origin } = this.#records;
    if (this.#last.get(origin[later]!) === earlier) this.#last.set(origin[later]!, later);
    if (flags[earlier]! & UNTIMED) this.#unplaced.add(origin[earlier]!).add(origin[later]!);
  }

  /** Once all is loaded, settles those that had to guess. Tells whether any time changed. */
  finish(): boolean {
    const { count, origin, flags, comparePlaces } = this.#records;
    let changed = false;
    for (const unplaced of this.#unplaced) {
      const inFile: number[] = [];
      for (let record = 0; record < count; record++) if (origin[record] === unplaced) inFile.push(record);
      inFile.sort(comparePlaces);
      let lender = inFile.find((record) => (flags[record]! & UNTIMED) === 0);
      if (lender === undefined) continue;
      this.#unplaced.delete(unplaced);
      for (const record of inFile) {
        if ((flags[record]! & UNTIMED) === 0) lender = record;
        else if (this.#lend(lender, record)) changed = true;
      }
    }
    return changed;
  }

  #lend(lender: number, borrower: number): boolean {
    const { ms, nanos } = this.#records;
    const time = ms[lender] || 0;
    const fraction = nanos[lender] ?? 0;
    const differs = ms[borrower] !== time || nanos[borrower] !== fraction;
    ms[borrower] = time;
    nanos[borrower] = fraction;
    return differs;
  }
}
