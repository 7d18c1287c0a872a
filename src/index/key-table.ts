const AHEAD = 512;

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
    // A page that is read before it is written costs two faults.
    this.#slots.fill(0);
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

  /** Files some records in turn, until one has a key that is taken. Gives that one, or `to`. */
  claimRun(from: number, to: number): number {
    const keys = this.#keys;
    for (let record = from; record < to; record++) {
      if ((record - from) % AHEAD === 0) this.#prefetch(record, Math.min(to, record + AHEAD));
      if (this.claim(keys[record]!, record) !== record) return record;
    }
    return to;
  }

  /** Reads the slots that some records will need. Here the cache misses overlap, and in `claim` they would queue. */
  #prefetch(from: number, to: number): void {
    const [keys, slots, mask] = [this.#keys, this.#slots, this.#mask];
    let bits = 0;
    for (let record = from; record < to; record++) bits |= slots[keys[record]! & mask]!;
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
