import type { Example } from '../examples.ts';
import type { Candidate } from './candidates.ts';
import type { LeaveOut } from './causes.ts';

/** Up to this many pairs, a prompt keeps them all. */
const MOST_IN_FULL = 100;

/** Pairs that use every answer, as one list in which each good answer is followed by a bad one. */
function pairUp<Answer>(good: readonly Answer[], bad: readonly Answer[]): Answer[] {
  if (good.length * bad.length <= MOST_IN_FULL)
    return good.flatMap((better) => bad.flatMap((worse) => [better, worse]));
  return (good.length > bad.length ? good : bad).flatMap((_, at) => [
    good[at % good.length]!,
    bad[at % bad.length]!,
  ]);
}

/** The answers to one prompt. Their texts are not kept, since those of a large log would not fit in memory. */
interface Group {
  good: Candidate[];
  bad: Candidate[];
  /** How many of them are in no pair with a correction. */
  unused: number;
  promptKey: number;
}

/** Collects answers, and then pairs those to the same prompt. */
export class Pairing {
  readonly #groups = new Map<string, Group>();
  readonly #needsSameWork: boolean;

  /** `needsSameWork`: only answers are compared, so all the calls before them must be shared. */
  constructor({ needsSameWork }: { needsSameWork: boolean }) {
    this.#needsSameWork = needsSameWork;
  }

  add(candidate: Candidate, { prompt, workKey, corrections }: Example): void {
    const name = `${prompt!.key} ${this.#needsSameWork ? workKey : ''}`;
    const group = this.#groups.get(name) ?? { good: [], bad: [], unused: 0, promptKey: prompt!.key };
    group[candidate.isGood ? 'good' : 'bad'].push(candidate);
    group.unused += Number(corrections.length === 0);
    this.#groups.set(name, group);
  }

  /** Each good answer is followed by a bad one. */
  pairs(leaveOut: LeaveOut): Candidate[] {
    const groups = [...this.#groups.values()];
    const promptsWith = (side: 'good' | 'bad'): Set<number> =>
      new Set(groups.filter((group) => group[side].length > 0).map(({ promptKey }) => promptKey));
    const [withGood, withBad] = [promptsWith('good'), promptsWith('bad')];
    return groups.flatMap(({ good, bad, unused, promptKey }) => {
      const hasBoth = withGood.has(promptKey) && withBad.has(promptKey);
      if (good.length === 0 || bad.length === 0) leaveOut(hasBoth ? 'otherCalls' : 'unpaired', unused);
      return pairUp(good, bad);
    });
  }
}
