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

/** The first record, and the one after the last. */
type Run = [from: number, to: number];

/** Lists a run from a place on, and tells whether it follows what stands there in the order of time. */
function listRun(list: Uint32Array, at: number, [from, to]: Run, { ms, compare }: Records): boolean {
  let isInOrder = at === 0 || compare(list[at - 1]!, from) < 0;
  list[at] = from;
  for (let record = from + 1; record < to; record++) {
    list[at + record - from] = record;
    if (!(ms[record - 1]! < ms[record]!)) isInOrder &&= compare(record - 1, record) < 0;
  }
  return isInOrder;
}

/** Every record, oldest first. */
export class Timeline {
  readonly #records: Records;
  #sorted = new Uint32Array(0);
  #count = 0;
  #arrivals: Run[] = [];
  /** Those that are settled, and get their places when the order is next asked for. */
  #due: Run[] = [];
  #isDisturbed = false;

  constructor(records: Records) {
    this.#records = records;
  }

  get all(): Uint32Array {
    if (this.#due.length > 0) this.#place(this.#due.splice(0));
    return this.#sorted.subarray(0, this.#count);
  }

  add(from: number, to: number): void {
    if (to > from) this.#arrivals.push([from, to]);
  }

  /** Says that the time or place of a record already here has changed. */
  disturb(): void {
    this.#isDisturbed = true;
  }

  /** Takes the arrivals in, and tells whether older records moved. */
  settle(): boolean {
    const moved = this.#isDisturbed;
    const placed = this.#sorted.subarray(0, this.#count);
    if (moved) placed.set(this.#inOrder(placed));
    this.#isDisturbed = false;
    this.#due = this.#due.concat(this.#arrivals.splice(0));
    return moved;
  }

  /** The plain array's sort is close to linear on what is nearly in order, and the typed array's is not. */
  #inOrder(list: Uint32Array): number[] {
    const records: number[] = [];
    for (let at = 0; at < list.length; at++) records.push(list[at]!);
    return records.toSorted(this.#records.compare);
  }

  #place(runs: readonly Run[]): void {
    const records = this.#records;
    const count = runs.reduce((sum, [from, to]) => sum + to - from, 0);
    const [end, capacity] = [this.#count, records.key.length];
    if (end + count > this.#sorted.length) this.#sorted = resized(this.#sorted, capacity, end);
    const fresh = end === 0 ? this.#sorted.subarray(0, count) : new Uint32Array(count);
    let [at, isInOrder] = [0, true];
    for (const run of runs.toSorted(([left], [right]) => records.compare(left, right))) {
      isInOrder = listRun(fresh, at, run, records) && isInOrder;
      at += run[1] - run[0];
    }
    if (!isInOrder) fresh.set(this.#inOrder(fresh));
    if (end > 0) this.#merge(fresh);
    this.#count += count;
  }

  /** Merges from the back, moving whole spans: arrivals nearly always belong at one end. */
  #merge(fresh: Uint32Array): void {
    const records = this.#records;
    let end = this.#count;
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
