import { plus } from '../model/tokens.ts';
import type { Measure, RecordTest } from './field-types.ts';
import { isRow, REPEAT } from './flags.ts';
import type { Records } from './records.ts';
import type { Timeline } from './timeline.ts';

/** The sessions and their rows, each by the code of its `run`. */
interface Table {
  heads: Int32Array;
  /** Where each one's rows start in `rows`, and after the last where they end. */
  starts: Uint32Array;
  rows: Uint32Array;
}

/** Which steps make up which session. A session is known by the record of its own step, or of its run. */
export class Sessions {
  readonly #records: Records;
  readonly #timeline: Timeline;
  readonly #isHead: () => RecordTest;
  #table: Table | undefined;

  constructor(records: Records, timeline: Timeline, isHead: () => RecordTest) {
    this.#records = records;
    this.#timeline = timeline;
    this.#isHead = isHead;
  }

  /** Says that records were added or revised. */
  forget(): void {
    this.#table = undefined;
  }

  /** Oldest first. */
  get all(): number[] {
    return Array.from(this.#current.heads.filter((head) => head >= 0)).toSorted(this.#records.compare);
  }

  /** How many rows belong to one. */
  get rowCount(): number {
    const { heads, starts } = this.#current;
    return heads.reduce((sum, head, code) => (head < 0 ? sum : sum + starts[code + 1]! - starts[code]!), 0);
  }

  /** The session that a record belongs to or is, or -1. */
  of(record: number): number {
    const code = this.#records.keywords.run.codes[record];
    return code ? (this.#current.heads[code] ?? -1) : -1;
  }

  has(record: number): boolean {
    return this.of(record) === record;
  }

  /** The session with the agent's own id, or -1. */
  named(name: string): number {
    return this.#current.heads[this.#records.keywords.run.codeOf(name) ?? 0] ?? -1;
  }

  /** The rows of the session that a record belongs to, oldest first. A run is one of its own. */
  rowsOf(record: number): Uint32Array {
    const { starts, rows } = this.#current;
    const code = this.#records.keywords.run.codes[record]!;
    return rows.subarray(starts[code] ?? 0, starts[code + 1] ?? 0);
  }

  summed(measure: Measure): Measure {
    return (record) =>
      this.has(record)
        ? this.rowsOf(record).reduce<number | undefined>((sum, row) => plus(sum, measure(row)), undefined)
        : measure(record);
  }

  get #current(): Table {
    return (this.#table ??= this.#build());
  }

  #build(): Table {
    const { flags, keywords } = this.#records;
    const { codes, size } = keywords.run;
    const isHead = this.#isHead();
    const all = size > 1 ? this.#timeline.all : new Uint32Array(0);
    const heads = new Int32Array(size).fill(-1);
    const starts = new Uint32Array(size + 1);
    for (const record of all) {
      const code = codes[record]!;
      if (code === 0 || flags[record]! & REPEAT) continue;
      if (heads[code]! < 0 && isHead(record)) heads[code] = record;
      if (isRow(flags[record]!)) starts[code + 1]!++;
    }
    for (let code = 1; code < starts.length; code++) starts[code]! += starts[code - 1]!;
    const [rows, next] = [new Uint32Array(starts.at(-1)!), starts.slice()];
    for (const record of all)
      if (codes[record] !== 0 && isRow(flags[record]!)) rows[next[codes[record]!]!++] = record;
    return { heads, starts, rows };
  }
}
