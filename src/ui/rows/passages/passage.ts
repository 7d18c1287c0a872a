import { is, type Step, type ToolCall } from '../../../model/step.ts';
import type { Card } from '../../../render/card.ts';
import { standingBlocks } from '../../../render/detail.ts';
import { layOut } from '../../../render/layout.ts';
import { verdictMark } from '../../../render/row.ts';
import { gap, type Line } from '../../../text/line.ts';
import type { Part } from '../../reader/script.ts';
import { callLines } from './call.ts';
import { apart, beside, compaction, spoken, type PassageStyle } from './ledger.ts';
import { AGENT, asideLines, speech } from './speech.ts';
import { answerLines, promptLines } from './turn.ts';

function* wordLines({ body }: Step<ToolCall>, style: PassageStyle): Generator<Line> {
  yield* compaction(body.followsCompaction, style);
  yield* asideLines(body.asides, style);
  yield* speech(AGENT, body.remark, style);
}

/** Some lines, and under them the labels that stand on their step. */
function* labelled(lines: Iterable<Line>, card: Card, style: PassageStyle): Generator<Line> {
  yield* lines;
  yield* spoken(
    card.verdict ? verdictMark(card) : gap(0),
    layOut(standingBlocks(card), beside(style)),
    style,
  );
}

/** The lines of one part of a step in a conversation. They are made as they are asked for. */
export function passageLines(part: Part, card: Card, style: PassageStyle): Iterable<Line> {
  const { step } = card;
  const parted = (lines: Iterable<Line>): Iterable<Line> => (style.depth === 0 ? apart(lines, style) : lines);
  if (is(step, 'turn')) {
    if (part === 'prompt') return parted(promptLines(card, step, style));
    return labelled(parted(answerLines(step, style)), card, style);
  }
  if (is(step, 'tool-call'))
    return part === 'words'
      ? parted(wordLines(step, style))
      : labelled(callLines(card, step, style), card, style);
  return part === 'call' || part === 'prompt'
    ? labelled(speech(AGENT, card.description.summary, style), card, style)
    : [];
}
