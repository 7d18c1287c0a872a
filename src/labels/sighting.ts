import { digestOf } from '../index/judged.ts';
import type { LogIndex } from '../index/log-index.ts';
import type { Step } from '../model/step.ts';

/** A step as a reviewer saw it. It stays true whatever then happens to the log, as a record's number does not. */
export interface Sighting {
  readonly key: number;
  readonly step: Step;
  /** A turn's calls, where a copy of them is kept with its label. */
  readonly calls: readonly Step[];
  readonly digest: number;
}

/** `step`: the record as it was shown, where that may be older than what the file holds now. */
export function sightingOf(index: LogIndex, record: number, step = index.require(record)): Sighting {
  const calls = index.originOf(record).home.type === 'private' ? index.callsOf(step) : [];
  return {
    key: index.keyOf(record),
    step,
    calls: calls.map((call) => index.require(call)),
    digest: digestOf(index, step),
  };
}
