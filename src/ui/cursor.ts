import type { Selection } from '../query/selection.ts';
import type { LogIndex } from '../index/log-index.ts';
import { placeOf } from '../index/timeline.ts';
import { clamp, type EntryWalk } from './view.ts';

export interface Conditions {
  /** More rows may come, or the query is still being typed, so the entry that was wanted may yet turn up. */
  isUnsettled: boolean;
  isLoading: boolean;
  /** A form is open on the selected entry. */
  isHeld: boolean;
}

/** The list's cursor. It belongs to an entry, not to a row number, and moves only in `sync`, just before it is seen. */
export class Cursor implements EntryWalk {
  selected: number | undefined;
  /** Stays on the newest row. */
  isSticky = false;
  /** Until a key is pressed there is no entry to be loyal to, and a load may still find a newer one. */
  isUntouched = true;
  readonly #selection: () => Selection;
  #index: LogIndex | undefined;
  #pinned = -1;
  #wasLoading = true;
  /** The entry that the user chose, by a key and a time that outlive the file being replaced. */
  #wanted: { key: number; ms: number; record: number } | undefined;

  constructor(selection: () => Selection) {
    this.#selection = selection;
  }

  /** The selected row, counting from the newest. */
  get row(): number {
    const { rows, index } = this.#selection();
    return this.selected === undefined
      ? 0
      : clamp(rows.length - 1 - placeOf(rows, this.selected, index.records), 0, rows.length - 1);
  }

  select(record: number): void {
    const { index } = this.#selection();
    this.#index = index;
    this.#wanted = { key: index.records.key[record]!, ms: index.records.ms[record]!, record };
    this.selected = record;
    this.isUntouched = false;
  }

  move(by: number): void {
    const { rows } = this.#selection();
    if (rows.length > 0) this.select(rows[rows.length - 1 - clamp(this.row + by, 0, rows.length - 1)]!);
  }

  find(direction: 1 | -1, test: (record: number) => boolean = () => true): number | undefined {
    const { rows } = this.#selection();
    for (let at = rows.length - 1 - this.row - direction; at >= 0 && at < rows.length; at -= direction) {
      if (test(rows[at]!)) return rows[at];
    }
    return undefined;
  }

  /** Puts the cursor on its entry if that is among the rows, and else on the nearest that is. */
  sync({ isUnsettled, isLoading, isHeld }: Conditions): void {
    const selection = this.#selection();
    const { index } = selection;
    const wanted = this.#wanted;
    if (wanted && (index !== this.#index || wanted.record < 0))
      wanted.record = index.records.find(wanted.key);
    this.#index = index;
    if (wanted?.record !== this.#pinned) selection.pin(-1);

    const { rows } = selection;
    const followsNewest = (this.isSticky && !isHeld) || !wanted || (this.isUntouched && this.#wasLoading);
    this.#wasLoading &&= isLoading;
    this.selected = followsNewest
      ? rows.at(-1)
      : selection.has(wanted.record)
        ? wanted.record
        : this.#nearest(wanted);
    if (this.selected === undefined) return;
    if (followsNewest || !isUnsettled)
      this.#wanted = {
        key: index.records.key[this.selected]!,
        ms: index.records.ms[this.selected]!,
        record: this.selected,
      };
    selection.pin((this.#pinned = this.selected));
  }

  #nearest({ record, ms }: { record: number; ms: number }): number | undefined {
    const { rows, index } = this.#selection();
    const { records } = index;
    const place =
      record >= 0 ? placeOf(rows, record, records) : rows.findLastIndex((row) => records.ms[row]! <= ms) + 1;
    const [older, newer] = [rows[place - 1], rows[place]];
    if (older === undefined || newer === undefined) return older ?? newer;
    return records.ms[newer]! - ms < ms - records.ms[older]! ? newer : older;
  }
}
