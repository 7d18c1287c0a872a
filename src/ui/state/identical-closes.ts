import type { LogIndex } from '../../index/log-index.ts';
import { placeOf } from '../../index/timeline.ts';
import { reasonOf } from '../../model/step-text.ts';

/** Reasons are on disk, so a run ends after this many closes with other reasons, and holds no more than a stretch. */
const MOST_BETWEEN = 16;
const STRETCH = 2000;

/** Finds the closes that share a `bulk-close` finding, and so an actor, and also their reason. */
export class IdenticalCloses {
  readonly index: LogIndex;
  readonly #reasons = new Map<number, string>();
  readonly #findings = new WeakMap<object, { closes: Uint32Array; runs: Map<number, number[]> }>();

  constructor(index: LogIndex) {
    this.index = index;
  }

  /** Oldest first, the record included. Undefined if it is in no burst. */
  of(record: number): readonly number[] | undefined {
    const finding = this.index.findings.findingOf('bulk-close', record);
    if (!finding) return undefined;
    const { records } = finding;
    if (!this.#findings.has(finding))
      this.#findings.set(finding, { closes: Uint32Array.from(records), runs: new Map() });
    const { closes, runs } = this.#findings.get(finding)!;
    if (!runs.has(record)) {
      const place = placeOf(closes, record, this.index.compare);
      const start = place - (place % STRETCH);
      const run = this.#runAround(closes.subarray(start, start + STRETCH), place - start);
      for (const member of run) runs.set(member, run);
    }
    return runs.get(record);
  }

  #runAround(closes: Uint32Array, place: number): number[] {
    const reason = this.#reasonOf(closes[place]!);
    const [before, after] = [-1, 1].map((direction) => {
      const found: number[] = [];
      for (let at = place + direction, others = 0; at in closes && others <= MOST_BETWEEN; at += direction) {
        others = reason !== undefined && this.#reasonOf(closes[at]!) === reason ? 0 : others + 1;
        if (others === 0) found.push(closes[at]!);
      }
      return found;
    });
    return [...before!.toReversed(), closes[place]!, ...after!];
  }

  #reasonOf(record: number): string | undefined {
    const step = this.#reasons.has(record) ? undefined : this.index.step(record);
    if (step) this.#reasons.set(record, reasonOf(step).trim());
    return this.#reasons.get(record);
  }
}
