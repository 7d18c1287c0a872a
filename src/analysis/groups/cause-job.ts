import { stepAt, windowsOf, type Bodies } from '../../index/bodies.ts';
import { memoised } from '../../text/memo.ts';
import type { Job } from '../../io/job-pool.ts';
import { CAUSE_TEXTS, causeName, type CauseKind } from '../../model/causes.ts';
import { maskedStep } from '../../formats/masked-step.ts';
import type { Step } from '../../model/step.ts';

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
    const nameOf = memoised((text) => text && causeName(kind, text));
    const sampled = new Set<string>();
    const take = (step: Step): void => {
      const text = CAUSE_TEXTS[kind](step);
      const name = nameOf(text);
      causes.names.push(name);
      const samples = causes.samples.get(name) ?? [];
      if (name === '' || samples.length >= MOST_SAMPLES || sampled.has(text)) return;
      sampled.add(text);
      // Masked first, since what the texts share may lack the name that marks a value as secret.
      causes.samples.set(name, [...samples, CAUSE_TEXTS[kind](maskedStep(step)).slice(0, LONGEST_SAMPLE)]);
    };
    for (const window of windowsOf(bodies))
      for (let at = window.from; at < window.to; at++) take(stepAt(bodies, window, at));
    return causes;
  },
};
