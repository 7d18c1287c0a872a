import type { Cursor } from './cursor.ts';
import type { Handle } from './handle.ts';
import type { Query } from './query.ts';
import type { Unit } from './unit.ts';

interface Detour {
  from: { text: string; unit: Unit; selected: Handle | undefined };
  text: string;
  onReturn: (() => void) | undefined;
}

/** The way back from rows that were reached through an issue, a group or a figure. */
export class Trail {
  readonly #query: Query;
  readonly #cursor: Cursor;
  readonly #detours: Detour[] = [];

  constructor(query: Query, cursor: Cursor) {
    this.#cursor = cursor;
    this.#query = query;
  }

  /** Lists the entries of another query, until `retrace`. */
  detour(text: string, onReturn?: () => void): void {
    const query = this.#query;
    const from = { text: query.text, unit: query.unit, selected: this.#cursor.selected };
    this.#detours.push({ from, text, onReturn });
    query.show('entries');
    query.set(text);
  }

  /** False if there is nowhere to go back to. A detour lasts while terms are only added to its query. */
  retrace(): boolean {
    const query = this.#query;
    for (let last = this.#detours.pop(); last; last = this.#detours.pop()) {
      if (!`${query.text} `.startsWith(`${last.text} `)) continue;
      query.show(last.from.unit);
      query.set(last.from.text);
      if (last.from.selected) this.#cursor.select(last.from.selected);
      last.onReturn?.();
      return true;
    }
    return false;
  }
}
