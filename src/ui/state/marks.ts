import type { Sighting } from '../../labels/sighting.ts';

/** The entries that the next label goes on. They are held by key, which outlives the file being replaced. */
export class Marks {
  /** With the entry as it was shown, for those that were marked one by one. */
  readonly #marked = new Map<number, Sighting | undefined>();
  #spellings = '';

  get size(): number {
    return this.#marked.size;
  }

  get keys(): number[] {
    return [...this.#marked.keys()];
  }

  /** The corrected spellings of the search that the marks came from. */
  get spellings(): string {
    return this.#spellings;
  }

  has(key: number): boolean {
    return this.#marked.has(key);
  }

  sightingOf(key: number): Sighting | undefined {
    return this.#marked.get(key);
  }

  toggle(sighting: Sighting): void {
    if (this.has(sighting.key)) this.remove([sighting.key]);
    else this.#marked.set(sighting.key, sighting);
  }

  addMatches(keys: readonly number[], spellings: string): void {
    this.#spellings = spellings || this.#spellings;
    for (const key of keys) if (!this.has(key)) this.#marked.set(key, undefined);
  }

  remove(keys: readonly number[]): void {
    for (const key of keys) this.#marked.delete(key);
    if (this.size === 0) this.#spellings = '';
  }

  clear(): void {
    this.remove(this.keys);
  }
}
