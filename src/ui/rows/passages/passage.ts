import type { Flag } from '../../../index/findings.ts';
import type { SessionSummary } from '../../../model/session-row.ts';
import { is, type Step, type ToolCall } from '../../../model/step.ts';
import type { Card } from '../../../render/card.ts';
import { changedBlocks, standingBlocks } from '../../../render/detail.ts';
import { line } from '../../../render/document.ts';
import { layOut } from '../../../render/layout.ts';
import { verdictMark } from '../../../render/row.ts';
import { flagLine, sessionFacts } from '../../../render/session-summary.ts';
import { span, type Line } from '../../../text/line.ts';
import type { Part } from '../../reader/script.ts';
import { callLines } from './call.ts';
import { apart, beside, compaction, NOBODY, spoken, type PassageStyle, type Setting } from './ledger.ts';
import { AGENT, asideLines, speech } from './speech.ts';
import { answerLines, promptLines } from './turn.ts';

function* wordLines({ body }: Step<ToolCall>, style: PassageStyle): Generator<Line> {
  yield* compaction(body.followsCompaction, style);
  yield* asideLines(body.asides, style);
  yield* speech(AGENT, body.remark, style);
}

/** Some lines, and under them their step's signals and the labels that stand on it. */
function* labelled(lines: Iterable<Line>, card: Card, style: Setting & { flags?: Flag[] }): Generator<Line> {
  yield* lines;
  const flags = (style.flags ?? []).map(({ name, evidence }) => line(flagLine(name, evidence)));
  yield* spoken(NOBODY, layOut(flags, beside(style)), style);
  yield* spoken(
    card.verdict ? verdictMark(card) : NOBODY,
    layOut([...standingBlocks(card), ...changedBlocks(card)], beside(style)),
    style,
  );
}

export const headLines = (card: Card, summary: SessionSummary, setting: Setting): Iterable<Line> =>
  labelled(
    spoken(span('Session', 'accent'), layOut([line(sessionFacts(summary))], beside(setting)), setting),
    card,
    setting,
  );

/** The lines of one part of a step in a conversation. They are made as they are asked for. */
export function passageLines(
  part: Part,
  card: Card,
  style: PassageStyle & { flags: Flag[] },
): Iterable<Line> {
  const { step } = card;
  const parted = (lines: Iterable<Line>): Iterable<Line> => (style.depth === 0 ? apart(lines, style) : lines);
  if (is(step, 'turn')) {
    if (part === 'prompt') return parted(promptLines(card, step, style));
    return parted(labelled(answerLines(step, style), card, style));
  }
  if (is(step, 'tool-call'))
    return part === 'words'
      ? parted(wordLines(step, style))
      : labelled(callLines(card, step, style), card, style);
  return part === 'call' || part === 'prompt'
    ? labelled(speech(AGENT, card.description.summary, style), card, style)
    : [];
}
