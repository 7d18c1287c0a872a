import { stepAt, windowsOf, type Bodies } from '../../index/bodies.ts';
import { memoised } from '../../index/columns.ts';
import type { Job } from '../../io/job-pool.ts';
import { CAUSE_TEXTS, causeName, type CauseKind } from '../../model/causes.ts';

/** Enough different texts to tell what they share. */
export const MOST_SAMPLES = 24;
const LONGEST_SAMPLE = 2000;

export interface Causes {
  /** Of each body. Empty if it has no such text. */
  names: string[];
  samples: Map<string, string[]>;
}

export const findCauses: Job<{ bodies: Bodies; kind: CauseKind }, Causes> = {
  name: 'causes',
  run({ bodies, kind }) {
    const causes: Causes = { names: [], samples: new Map() };
    const nameOf = memoised((text) => {
      if (text === '') return '';
      const name = causeName(kind, text);
      const samples = causes.samples.get(name) ?? [];
      if (samples.length < MOST_SAMPLES)
        causes.samples.set(name, [...samples, text.slice(0, LONGEST_SAMPLE)]);
      return name;
    });
    for (const window of windowsOf(bodies))
      for (let at = window.from; at < window.to; at++)
        causes.names.push(nameOf(CAUSE_TEXTS[kind](stepAt(bodies, window, at))));
    return causes;
  },
};
