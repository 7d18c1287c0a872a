import type { Carried } from '../formats/beads/exported-row.ts';
import { asExported, carriedBodyOf } from '../formats/exported-step.ts';
import { digestOf, outdatedLabels } from '../index/judged.ts';
import type { LogIndex } from '../index/log-index.ts';
import { joinRow, type Joined } from '../index/rows.ts';
import { entryOf } from '../model/beads-shape.ts';
import { storedForm } from '../model/entry.ts';
import { heldAmong } from '../model/labels.ts';
import { sessionIdFor } from '../model/session.ts';
import type { Step } from '../model/step.ts';
import { asObject, withoutBlanks, type JsonObject } from '../text/json.ts';

/** A row with what it carries. `masked` is the same row with its secrets replaced. */
export function carryingRow(own: Joined, masked: Joined, carried: Carried = {}): JsonObject {
  const { step, companions } = own;
  // Whoever opens it cannot check a label's seal against anything but the very line that was judged.
  const isVerbatim = step.stored && !step.copy && masked.step === step;
  const current = isVerbatim
    ? []
    : companions.map(({ id }) => id).filter((id) => !carried.outdated?.includes(id));
  const all = withoutBlanks({ digest: step.copy?.digest, ...carried, current, body: carriedBodyOf(step) });
  const { carried: stored, ...row } = joinRow(masked);
  return { ...row, stored_carried: stored, carried: Object.keys(all).length > 0 ? all : undefined };
}

/** Works out what the rows of one export must carry, beyond what each can tell of itself. */
export class Carrier {
  readonly #index: LogIndex;
  /** The sessions and turns that have rows outside the export, by their records. */
  readonly #partial = new Set<number>();
  readonly #carriedRuns = new Set(['']);

  constructor(index: LogIndex, rows: Uint32Array) {
    this.#index = index;
    if (!index.hasValues('run')) return;
    const isExported = new Uint8Array(index.settledCount);
    for (const record of rows) isExported[record] = 1;
    const left = Uint32Array.from(isExported.keys()).filter(
      (record) => !isExported[record] && index.isRow(record),
    );
    for (const [run] of index.countValues('run', left)) this.#partial.add(index.find(sessionIdFor(run)));
    for (const [turn] of index.countValues('turn', left)) this.#partial.add(index.find(turn));
  }

  /** By their keys, for those of the next rows that carry anything. It has its secrets still. */
  next(records: Uint32Array): Map<number, Carried> {
    const index = this.#index;
    const carried = new Map<number, Carried>();
    for (const record of records) {
      const run = index.valueOf('run', record);
      if (run === '' && !index.labels.hasHistory(record)) continue;
      const isCut = this.#partial.has(record) && !index.require(record).copy?.digest;
      carried.set(index.keyOf(record), {
        session: this.#carriedRuns.has(run) ? undefined : this.#sessionRow(run),
        ...this.#ofLabels(record),
        ...(isCut && { digest: digestOf(index, asExported(index.require(record))) }),
      });
      this.#carriedRuns.add(run);
    }
    return carried;
  }

  /** Agreement needs every verdict that was given. What was replaced or taken back goes without its words. */
  #ofLabels(record: number): Carried {
    const index = this.#index;
    if (!index.labels.hasHistory(record)) return {};
    const history = index.labels.history(record);
    const [held, standing] = [heldAmong(history), index.labels.standing(record)];
    const all = new Set(history);
    for (const link of all) for (const child of index.labels.wholeHistory(link.record)) all.add(child);
    const labels = [...all].flatMap((link) => {
      if (standing.includes(link)) return [];
      const label = storedForm(entryOf(index.require(link.record)));
      const { correction: _, ...extra } = asObject(label.extra);
      return [held.includes(link) ? label : withoutBlanks({ ...label, reason: undefined, extra })];
    });
    return { labels, outdated: outdatedLabels(index, record).map((link) => index.require(link.record).id) };
  }

  /** A session's title, first prompt and labels speak of all of it, so they go only with all of it. */
  #sessionRow(run: string): JsonObject | undefined {
    const index = this.#index;
    const record = index.find(sessionIdFor(run));
    if (record < 0) return undefined;
    const step = index.require(record);
    if (this.#partial.has(record)) {
      const { id, format, at, actor, session } = step;
      const bare: Step = { id, format, at, actor, session, body: { type: 'session' } };
      return joinRow({ step: bare, verdict: null, companions: [], signals: [] });
    }
    const companions = index.labels.standing(record).map((link) => index.require(link.record));
    const row = { step, verdict: index.verdictOf(record), companions, signals: [] };
    // It is masked later, with all else that is carried.
    return carryingRow(row, { ...row, step: { ...step } }, this.#ofLabels(record));
  }
}
