import { resized } from './columns.ts';
import type { Records } from './records.ts';

/** The first place in a sorted list whose record does not come before `record`. */
export function placeOf(sorted: Uint32Array, record: number, compare: Records['compare']): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (compare(sorted[middle]!, record) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

function listRun(list: Uint32Array, at: number, from: number, to: number): number {
  for (let record = from; record < to; record++) list[at + record - from] = record;
  return at + to - from;
}

function isInOrder(list: Uint32Array, { ms, compare }: Records): boolean {
  for (let at = 1; at < list.length; at++)
    if (!(ms[list[at - 1]!]! < ms[list[at]!]!) && compare(list[at - 1]!, list[at]!) >= 0) return false;
  return true;
}

/** Every record, oldest first. */
export class Timeline {
  readonly #records: Records;
  #sorted = new Uint32Array(0);
  #count = 0;
  /** Runs of new records, each as its first record and the one after its last. */
  #arrivals: [number, number][] = [];
  #isDisturbed = false;

  constructor(records: Records) {
    this.#records = records;
  }

  get all(): Uint32Array {
    return this.#sorted.subarray(0, this.#count);
  }

  add(from: number, to: number): void {
    if (to > from) this.#arrivals.push([from, to]);
  }

  /** Says that the time or place of a record already here has changed. */
  disturb(): void {
    this.#isDisturbed = true;
  }

  /** Puts the arrivals in their places, and tells whether older records moved too. */
  settle(): boolean {
    const { compare } = this.#records;
    const moved = this.#isDisturbed;
    // The plain array's sort is close to linear on what is nearly in order, and the typed array's is not.
    if (moved) this.#sorted.set(Array.from(this.all).toSorted(compare));
    this.#isDisturbed = false;
    const arrivals = this.#arrivals.splice(0).toSorted(([left], [right]) => compare(left, right));
    const fresh = new Uint32Array(arrivals.reduce((count, [from, to]) => count + to - from, 0));
    arrivals.reduce((count, [from, to]) => listRun(fresh, count, from, to), 0);
    this.#merge(
      isInOrder(fresh, this.#records) ? fresh : Uint32Array.from(Array.from(fresh).toSorted(compare)),
    );
    return moved;
  }

  /** Merges from the back, moving whole spans: arrivals nearly always belong at one end. */
  #merge(fresh: Uint32Array): void {
    const records = this.#records;
    let end = this.#count;
    this.#count += fresh.length;
    if (this.#count > this.#sorted.length) this.#sorted = resized(this.#sorted, records.key.length, end);
    const sorted = this.#sorted;
    let left = fresh.length;
    for (; left > 0 && end > 0; left--) {
      const record = fresh[left - 1]!;
      if (records.compare(sorted[end - 1]!, record) > 0) {
        let step = 1;
        while (step < end && records.compare(sorted[end - 1 - step]!, record) > 0) step *= 2;
        const low = Math.max(0, end - 1 - step);
        const place = low + placeOf(sorted.subarray(low, end), record, records.compare);
        sorted.copyWithin(place + left, place, end);
        end = place;
      }
      sorted[end + left - 1] = record;
    }
    sorted.set(fresh.subarray(0, left));
  }
}
