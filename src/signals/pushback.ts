import { quotation } from './quotation.ts';
import type { Signal } from './signal.ts';

/** A correction comes at once. Further on, the same words are mostly part of a task or of pasted text. */
const OPENING = 160;

const OPENS_WITH =
  /^\W{0,3}(?:(?:no+|nope|nah)\b(?! (?:problem|worries|need|thanks|rush|idea))(?=[,.!]| (?:i|you|we|it|that|not|don'?t)\b)|(?:wrong|stop|undo|revert)\b(?=[,.!]|$| (?:that|this|it)\b)|wait[,.!])/i;
const HOLDS =
  /\b(?:(?:that|this)(?:'s| is) (?:wrong|incorrect|not (?:right|correct|true|what|how))|not what i (?:asked|meant|want)|i (?:already )?(?:said|told you|meant|didn'?t (?:ask|say|mean))|why (?:did|are|would) you|you (?:didn'?t|did not|forgot|missed|broke|ignored|shouldn'?t|should not|should have|were supposed)|still (?:fail|broken|not work|doesn'?t|getting)|(?:doesn'?t|didn'?t) work)/i;

function isCorrection(prompt: string): boolean {
  const opening = prompt.slice(0, OPENING).replaceAll('’', "'");
  return OPENS_WITH.test(opening) || HOLDS.test(opening);
}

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
