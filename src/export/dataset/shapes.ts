// Hugging Face's `load_dataset` takes its columns and their types from the first 10 MB of the first file, and fails on
// a later line that does not fit them. Where it sees objects with different keys in one place, it takes any JSON there.
import { isObject, type JsonObject } from '../../text/json.ts';

/** The kinds of value that a line has, each with its place. A place comes before those inside it. */
export type Shape = [place: string, kind: string][];

function kindOf(value: unknown): string {
  if (isObject(value)) return `{${Object.keys(value).toSorted().join()}}`;
  if (Array.isArray(value)) return 'list';
  return Number.isInteger(value) ? 'integer' : typeof value;
}

const takesAnyJson = (kinds: ReadonlySet<string>): boolean =>
  kinds.has('{}') || (kinds.size > 1 && [...kinds].some((kind) => kind[0] === '{' || kind === 'list'));

function shapeAt(place: string, given: readonly unknown[]): Shape {
  const values = given.filter((value) => value !== null);
  const kinds = new Set(values.map(kindOf));
  const own: Shape = Array.from(kinds, (kind) => [place, kind]);
  if (takesAnyJson(kinds)) return own;
  if (kinds.has('list')) return [...own, ...shapeAt(`${place}0\n`, values.flat())];
  const keys = isObject(values[0]) ? Object.keys(values[0]) : [];
  const inside = (key: string): Shape =>
    shapeAt(
      `${place}${key}\n`,
      values.map((value) => (value as JsonObject)[key]),
    );
  return [...own, ...keys.flatMap(inside)];
}

export const shapeOf = (line: string): Shape =>
  Object.entries(JSON.parse(line) as JsonObject).flatMap(([key, value]) => shapeAt(`${key}\n`, [value]));

/** What the loader would make of the lines that it has been shown. */
export class Schema {
  readonly #kinds = new Map<string, Set<string>>();

  /** Whether the shape was news to it. */
  add(shape: Shape): boolean {
    let isNews = false;
    let settled: string | undefined;
    for (const [place, kind] of shape) {
      if (settled !== undefined && place.startsWith(settled)) continue;
      const kinds = this.#kinds.get(place) ?? new Set();
      if (!takesAnyJson(kinds) && !kinds.has(kind)) {
        this.#kinds.set(place, kinds.add(kind));
        isNews = true;
      }
      if (takesAnyJson(kinds)) settled = place;
    }
    return isNews;
  }
}
