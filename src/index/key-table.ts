/**
 * An open-addressed table from key to record: a `Map` of a million ids would take ten times the memory.
 * A slot holds one more than its record, and in the bits above that some of the key, which spares most looks at it.
 */
export class KeyTable {
  prefetched = 0;
  readonly #keys: Float64Array;
  readonly #slots: Int32Array;
  readonly #mask: number;

  /** `keys` has each record's key, and room for all that the table has to hold. */
  constructor(keys: Float64Array, earlier?: KeyTable) {
    this.#keys = keys;
    this.#slots = new Int32Array(2 ** Math.ceil(Math.log2(keys.length * 1.4 + 1)));
    this.#mask = this.#slots.length - 1;
    for (let slot = 0; earlier && slot < earlier.#slots.length; slot++) {
      const record = (earlier.#slots[slot]! & earlier.#mask) - 1;
      if (record >= 0) this.claim(keys[record]!, record);
    }
  }

  /** The record that holds a key, or -1. */
  find(key: number): number {
    return (this.#slots[this.#slotFor(key)]! & this.#mask) - 1;
  }

  /** Files a record under a key unless another is there, and gives whichever holds it. */
  claim(key: number, record: number): number {
    const slot = this.#slotFor(key);
    return ((this.#slots[slot] ||= (key & ~this.#mask) | (record + 1)) & this.#mask) - 1;
  }

  /** Reads the slots that some keys will need. Here the cache misses overlap, and in `claim` they would queue. */
  prefetch(numbers: Float64Array, start: number, stride: number): void {
    const slots = this.#slots;
    const mask = this.#mask;
    let bits = 0;
    for (let at = start; at < numbers.length; at += stride) bits |= slots[numbers[at]! & mask]!;
    // Kept, so that the loop is not optimised away.
    this.prefetched = bits & 1;
  }

  #slotFor(key: number): number {
    const slots = this.#slots;
    const mask = this.#mask;
    const low = key | 0;
    for (let slot = low & mask; ; slot = (slot + 1) & mask) {
      const held = slots[slot]!;
      if (held === 0 || (((held ^ low) & ~mask) === 0 && this.#keys[(held & mask) - 1] === key)) return slot;
    }
  }
}
