import { errorTextOf } from './error-text.ts';
import { digest } from './hash.ts';
import { likenessOf } from './likeness.ts';
import { reasonOf } from './step-text.ts';
import { is, isFailed, type Step } from './step.ts';
import { callsIn } from './exchange.ts';

/** The texts by which rows are put together as alike. */
export const CAUSE_TEXTS = {
  error: (step: Step): string =>
    errorTextOf(is(step, 'exchange') && !isFailed(step) ? (callsIn(step).find(isFailed) ?? step) : step),
  reason: (step: Step): string => reasonOf(step).trim(),
};
export type CauseKind = keyof typeof CAUSE_TEXTS;

/** What `alike:` calls the texts that are like this one. */
export const causeName = (kind: CauseKind, text: string): string =>
  digest(`${kind} ${likenessOf(text)}`).slice(0, 10);

export const causeNamesOf = (step: Step): string[] =>
  (Object.keys(CAUSE_TEXTS) as CauseKind[]).flatMap((kind) => {
    const text = CAUSE_TEXTS[kind](step);
    return text === '' ? [] : causeName(kind, text);
  });
