/** Up to this many pairs, a prompt keeps them all. */
const MOST_IN_FULL = 100;

/** Pairs that use every answer, as one list in which each good answer is followed by a bad one. */
export function pairUp<Answer>(good: readonly Answer[], bad: readonly Answer[]): Answer[] {
  if (good.length * bad.length <= MOST_IN_FULL)
    return good.flatMap((better) => bad.flatMap((worse) => [better, worse]));
  return (good.length > bad.length ? good : bad).flatMap((_, at) => [
    good[at % good.length]!,
    bad[at % bad.length]!,
  ]);
}
