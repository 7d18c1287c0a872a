import { effectReader, type Effect } from '../../analysis/changes/effects.ts';
import { changesIn, type SessionChanges } from '../../analysis/changes/session-changes.ts';
import type { Store } from '../../ingest/store.ts';
import { AuditError } from '../../model/errors.ts';
import type { SessionSummary } from '../../model/session-row.ts';

/** This many calls are read between keys. */
const SLICE_ROWS = 25;

/** A file that was rewritten under the count is read again, and then counted again. */
function ignoreRewrite(error: unknown): void {
  if (!(error instanceof AuditError)) throw error;
}

/** What sessions changed and committed. That takes reading every call, so it is done a slice at a time. */
export class Changes {
  readonly #store: Store;
  readonly #onCounted: () => void;
  readonly #counted = new Map<string, { basis: SessionSummary; changes: SessionChanges }>();
  #wanted: SessionSummary | undefined;

  constructor(store: Store, onCounted: () => void) {
    this.#store = store;
    this.#onCounted = onCounted;
  }

  /** Undefined until they have been counted. While a session is counted again, the last count stands. */
  of(summary: SessionSummary): SessionChanges | undefined {
    if (this.#counted.get(summary.id)?.basis !== summary && this.#wanted !== summary)
      this.#count(summary).catch(ignoreRewrite);
    return this.#counted.get(summary.id)?.changes;
  }

  async #count(summary: SessionSummary): Promise<void> {
    const { index } = this.#store;
    const rows = index.sessions.rowsOf(index.sessions.named(summary.run_id));
    const [effectOf, effects] = [effectReader(index), [] as Effect[]];
    this.#wanted = summary;
    for (const [at, record] of rows.entries()) {
      if (at > 0 && at % SLICE_ROWS === 0) await new Promise(setImmediate);
      if (this.#wanted !== summary || this.#store.index !== index) return;
      const effect = effectOf(record);
      if (effect) effects.push(effect);
    }
    this.#counted.set(summary.id, { basis: summary, changes: changesIn(effects) });
    if (rows.length > SLICE_ROWS) this.#onCounted();
  }
}
