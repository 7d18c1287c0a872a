import type { Bursts } from './bursts.ts';
import type { Handle } from './handle.ts';
import type { Matches } from './matches.ts';
import type { Query } from './query.ts';
import type { Direction, EntryTest, Walk } from './walk.ts';

export interface Conditions {
  isLoading: boolean;
  /** The query is still being typed, so the entry that was chosen may yet match again. */
  isQueryOpen: boolean;
  /** A form is open on the selected entry. */
  isFormOpen: boolean;
}

/** The list's cursor. It belongs to an entry, not to a row number, and only keys and `sync` move it. */
export class Cursor implements Walk {
  readonly #query: Query;
  readonly #bursts: Bursts;
  #matches: Matches | undefined;
  #selected: Handle | undefined;
  #chosen: Handle | undefined;
  /** The user's own act has put the chosen entry out of the list, so the nearest row may take its place for good. */
  #isLoose = false;
  #isSticky = false;
  /** Until a key is pressed there is no entry to be loyal to, and the first load may still find a newer one. */
  #isUnclaimed = true;
  #shifts = 0;

  constructor(query: Query, bursts: Bursts) {
    this.#bursts = bursts;
    this.#query = query;
  }

  get selected(): Handle | undefined {
    return this.#selected;
  }

  get isStandIn(): boolean {
    return !this.#isLoose && this.#selected !== undefined && !this.#selected.is(this.#chosen);
  }

  /** The log is still coming, or empty, and no key has been aimed at a row of it. */
  get isUnclaimed(): boolean {
    return this.#isUnclaimed || !this.#chosen;
  }

  /** Stays on the newest row. */
  get isSticky(): boolean {
    return this.#isSticky;
  }

  /** How many times the log, and no key, has put the cursor on another entry. */
  get shifts(): number {
    return this.#shifts;
  }

  /** The selected row, counting from the newest. */
  get row(): number {
    return this.#selected ? this.#query.matches.rowOf(this.#selected) : 0;
  }

  claim(): void {
    if (this.#selected) this.#isUnclaimed = false;
  }

  toggleSticky(): void {
    this.#isSticky = !this.#isSticky;
  }

  select(handle: Handle): void {
    const { matches } = this.#query;
    this.#matches = matches;
    this.#selected = this.#chosen = handle;
    this.#isLoose = !matches.has(handle);
    this.#bursts.bringForward(handle);
    this.#isSticky = this.#isUnclaimed = false;
  }

  move(by: number): void {
    const handle = this.#query.matches.at(this.#bursts.rowFrom(this.row, by));
    if (handle) this.select(handle);
  }

  find(direction: Direction, test: EntryTest = () => true): Handle | undefined {
    return this.#query.matches.find(this.row, direction, this.#bursts.stopsAt(test, this.#selected));
  }

  /** Lets the selected row leave the list if it no longer matches. */
  letGo(): void {
    this.#isLoose ||= !this.isStandIn;
    this.#query.matches.pin(undefined);
  }

  /** Puts the cursor on its entry if that is among the rows, and else on the nearest that is. */
  sync({ isLoading, isQueryOpen, isFormOpen }: Conditions): void {
    const { matches } = this.#query;
    const [chosen, before] = [this.#chosen, this.#selected];
    this.#isLoose ||= this.#matches !== undefined && matches !== this.#matches;
    this.#matches = matches;
    if (!chosen?.is(matches.pinned)) matches.pin(undefined);

    const followsNewest = !chosen || this.#isUnclaimed || (this.#isSticky && !isFormOpen);
    const selected = matches.at(followsNewest ? 0 : matches.rowOf(chosen));
    this.#selected = selected;
    this.#isUnclaimed &&= isLoading;
    matches.pin(selected);
    if (!selected) return;
    this.#bursts.bringForward(selected);
    if (!this.#isLoose && !selected.is(before)) this.#shifts++;
    const isFinal = matches.search.isComplete && !isQueryOpen;
    if (followsNewest || selected.is(chosen) || (this.#isLoose && isFinal))
      [this.#chosen, this.#isLoose] = [selected, false];
  }
}
