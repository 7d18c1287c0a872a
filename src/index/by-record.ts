import { resized } from './columns.ts';

/** A map from some records to a value each. A column of places is several times quicker to fill than a `Map`. */
export class ByRecord<Value> {
  /** In the order in which they were added. */
  readonly keys: number[] = [];
  readonly values: Value[] = [];
  #places = new Uint32Array(0);

  get(record: number): Value | undefined {
    const place = record >= 0 && record < this.#places.length ? this.#places[record]! : 0;
    return place === 0 ? undefined : this.values[place - 1];
  }

  /** `capacity` is how many records there is room for. */
  add(record: number, value: Value, capacity: number): void {
    if (record >= this.#places.length) this.#places = resized(this.#places, capacity);
    this.keys.push(record);
    this.#places[record] = this.values.push(value);
  }
}
