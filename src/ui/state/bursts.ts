import type { Store } from '../../ingest/store.ts';
import type { FoldModel } from '../frame.ts';
import { clamp } from '../geometry.ts';
import type { Handle } from './handle.ts';
import { IdenticalCloses } from './identical-closes.ts';
import type { Query } from './query.ts';
import type { EntryTest } from './walk.ts';

/** The identical closes that are in the list, oldest first. */
interface Burst {
  /** The key of the oldest, in the list or not. */
  id: number;
  members: number[];
}

const LEAST_FOLDED = 3;

/** Which rows of the list are folded into one. That one is the newest, or the last that the cursor was on. */
export class Bursts {
  /** Marked only for as long as their label is being asked about. */
  markedFor: number[] = [];
  readonly #store: Store;
  readonly #query: Query;
  readonly #isListOnTop: () => boolean;
  #closes: IdenticalCloses;
  #faces = new Map<number, number>();
  #listed: { rows: Uint32Array; bursts: Map<readonly number[], Burst> } | undefined;
  #areFolded = true;
  /** Those that are otherwise than the rest. */
  readonly #toggled = new Set<number>();

  constructor(store: Store, query: Query, isListOnTop: () => boolean) {
    this.#store = store;
    this.#query = query;
    this.#isListOnTop = isListOnTop;
    this.#closes = new IdenticalCloses(store.index);
  }

  /** The keys of the entries that a folded row stands for, newest first. */
  keysAt(handle: Handle | undefined): number[] | undefined {
    const { index } = this.#store;
    return this.#folded(handle?.recordIn(index))
      ?.members.map((record) => index.keyOf(record))
      .toReversed();
  }

  foldAt(handle: Handle): FoldModel | undefined {
    const { index } = this.#store;
    const members = this.#folded(handle.recordIn(index))?.members;
    if (!members) return undefined;
    const verdict = index.verdictOf(members[0]!);
    return {
      count: members.length,
      labelled: members.filter((record) => index.isLabelled(record)).length,
      verdict: members.every((record) => index.verdictOf(record) === verdict) ? verdict : null,
    };
  }

  /** Folds or unfolds an entry's burst. False if it is in none. */
  toggle(handle: Handle | undefined): boolean {
    const burst = this.#burstOf(handle?.recordIn(this.#store.index));
    if (burst && !this.#toggled.delete(burst.id)) this.#toggled.add(burst.id);
    return burst !== undefined;
  }

  /** Gives whether they are now folded. */
  toggleAll(): boolean {
    this.#toggled.clear();
    return (this.#areFolded = !this.#areFolded);
  }

  /** Makes an entry the one that shows of its burst, so that the cursor is never on a hidden row. */
  bringForward(handle: Handle): void {
    const record = handle.recordIn(this.#store.index);
    const burst = this.#burstOf(record);
    if (burst) this.#faces.set(burst.id, record!);
  }

  /** The row that shows some steps away, or the last that does in that direction. */
  rowFrom(row: number, steps: number): number {
    const { rows } = this.#query.matches.current;
    const [last, direction] = [rows.length - 1, Math.sign(steps)];
    const isHidden = (at: number): boolean => this.#isHidden(rows[last - at]);
    if (Math.abs(steps) > last) {
      let end = clamp(row + steps, 0, last);
      while (isHidden(end)) end -= direction;
      return end;
    }
    let found = row;
    for (let at = row + direction, left = Math.abs(steps); left > 0 && at >= 0 && at <= last; at += direction)
      if (!isHidden(at)) [found, left] = [at, left - 1];
    return found;
  }

  /** Where a jump from an entry may stop: once for each folded burst, and never in its own. */
  stopsAt(test: EntryTest, from: Handle | undefined): EntryTest {
    const own = this.#folded(from?.recordIn(this.#store.index));
    return (index, record) => {
      if (!test(index, record)) return false;
      const burst = this.#folded(record);
      if (!burst) return true;
      const face = this.#faceOf(burst);
      return burst !== own && (record === face || !test(index, face));
    };
  }

  #isHidden(record: number | undefined): boolean {
    const burst = this.#folded(record);
    return burst !== undefined && record !== this.#faceOf(burst);
  }

  #faceOf({ id, members }: Burst): number {
    const face = this.#faces.get(id);
    return face !== undefined && this.#query.matches.current.has(face) ? face : members.at(-1)!;
  }

  /** A detail goes through every entry, since it shows and labels only one. */
  #folded(record: number | undefined): Burst | undefined {
    if (!this.#isListOnTop() || (!this.#areFolded && this.#toggled.size === 0)) return undefined;
    const burst = this.#burstOf(record);
    return burst && this.#toggled.has(burst.id) !== this.#areFolded ? burst : undefined;
  }

  /** A sample is judged row by row, and a sorted list has its rows apart. */
  #burstOf(record: number | undefined): Burst | undefined {
    const { unit, order, sample, matches } = this.#query;
    if (record === undefined || unit !== 'entries' || sample || (order && order.field !== 'time'))
      return undefined;
    const { current } = matches;
    const { index, rows } = current;
    if (this.#closes.index !== index) [this.#closes, this.#faces] = [new IdenticalCloses(index), new Map()];
    const run = this.#closes.of(record);
    if (!run || run.length < LEAST_FOLDED || !current.has(record)) return undefined;
    if (this.#listed?.rows !== rows) this.#listed = { rows, bursts: new Map() };
    const { bursts } = this.#listed;
    if (!bursts.has(run))
      bursts.set(run, { id: index.keyOf(run[0]!), members: run.filter((member) => current.has(member)) });
    const burst = bursts.get(run)!;
    return burst.members.length < LEAST_FOLDED ? undefined : burst;
  }
}
