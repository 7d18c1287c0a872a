import { quotation } from './quotation.ts';
import type { Signal } from './signal.ts';

/** A correction comes at once. Further on, the same words are mostly part of a task or of pasted text. */
const OPENING = 160;

const OPENS_WITH = [
  /(?:no+|nope|nah|oh no)(?:[,.!](?! ?(?:thanks|thank you|that's (?:all|fine|it)|go ahead))| (?:i|you|we|it|that|not|don'?t)\b)/,
  /(?:wrong|stop|wait)(?:[,.!]|$)|stop (?:that|this|doing)\b/,
  /(?:actually,? |please )?(?:undo|revert)(?:[,.!]|$| (?:that|this|it|your|the (?:last|commit|change))\b)/,
  /i mean\b|are you sure\b/,
];
const HOLDS = [
  /(?:that|this)(?:'s| is) (?:wrong|incorrect|not (?:right|correct|true|what|how))|not what i (?:asked|meant|want)/,
  /i (?:already )?(?:said|told you|meant|didn'?t (?:ask|say|mean))\b|not good enough|change it back/,
  /why (?:did|didn'?t|are|would) you\b/,
  /(?<!(?:if|unless|case|sure) )you (?:didn'?t|did not|forgot|missed|broke|ignored|shouldn'?t have|were supposed)\b/,
  /still (?:fail|broken|not work|doesn'?t|getting)|(?:it|that|this) didn'?t work|(?<!\bif [^.]{0,40})doesn'?t work/,
];

const either = (forms: readonly RegExp[]): string => forms.map(({ source }) => source).join('|');
const CORRECTION = new RegExp(String.raw`^\W{0,3}(?:${either(OPENS_WITH)})|\b(?:${either(HOLDS)})`, 'i');

const isCorrection = (prompt: string): boolean =>
  CORRECTION.test(prompt.slice(0, OPENING).replaceAll('’', "'"));

export const pushback: Signal = {
  help: "the person's next prompt corrects the agent",
  weight: 4,
  cue: {
    on: 'turn',
    of: ({ prompt, subagent }) => prompt !== undefined && subagent === undefined && isCorrection(prompt),
  },
  *among(corrections, log) {
    for (const correction of corrections) {
      const corrected = log.turnBefore(correction);
      if (corrected < 0) continue;
      yield {
        records: [corrected],
        evidence: () => `the next prompt was ${quotation(log.step(correction)?.prompt ?? '')}`,
      };
    }
  },
};
