import type { Step, Turn } from '../../../model/step.ts';
import { sumOf, tokensFrom, totalOf } from '../../../model/tokens.ts';
import type { Card } from '../../../render/card.ts';
import { durationText, labelSpan } from '../../../render/outcome.ts';
import { changedMark } from '../../../render/row.ts';
import { pairBlock } from '../../../render/steps/held-turns.ts';
import { compact } from '../../../text/amounts.ts';
import { counted, shortTime } from '../../../text/format.ts';
import { dotted, gap, joined, span, type Line } from '../../../text/line.ts';
import { rule } from '../rule.ts';
import { beside, compaction, event, opening, spoken, type PassageStyle } from './ledger.ts';
import { AGENT, asideLines, ERROR, PERSON, REPORT, speech, TASK, TRIGGER } from './speech.ts';

function turnRule(card: Card, step: Step<Turn>, { turnNumber, width }: PassageStyle): Line {
  const { callCount = 0, failedCallCount = 0 } = step.body;
  const { ms, labels } = card;
  const tokens = compact(totalOf(tokensFrom((kind) => sumOf(step.usage ?? [], kind))));
  const facts = dotted(
    span(`Turn ${turnNumber}`, 'accent'),
    joined([...new Set(labels.map(({ value }) => value))].map(labelSpan), gap(1)),
    changedMark(card),
    step.isUndone && span('undone', 'warn'),
    step.body.isContext && span('context only', 'dim'),
    step.status === 'interrupted' && span('interrupted', 'warn'),
    ms !== undefined && span(shortTime(ms, Date.now()), 'dim'),
    callCount > 0 && span(counted(callCount, 'call'), 'dim'),
    failedCallCount > 0 && span(`${failedCallCount} failed`, 'bad'),
    span(durationText(step), 'dim'),
    span(tokens && `${tokens} tokens`, 'dim'),
  );
  return rule(facts, width);
}

export function* promptLines(card: Card, step: Step<Turn>, style: PassageStyle): Generator<Line> {
  const { prompt, body } = step;
  yield* compaction(body.followsCompaction, style);
  if (style.depth === 0) yield turnRule(card, step, style);
  yield* asideLines(body.opening, style);
  if (prompt) yield* speech(PERSON, prompt, style);
  else if (body.task) yield* speech(TASK, body.task, style);
  else if (!body.opening?.some(({ kind }) => kind === 'notification' || kind === 'report'))
    yield* speech(TRIGGER, body.trigger || 'something before this transcript', style);
}

export function* answerLines(step: Step<Turn>, style: PassageStyle): Generator<Line> {
  const { response, error, isUndone, body } = step;
  // Last words that came before a call stand there.
  const isSaidAbove = body.isUnfinished && body.callCount;
  yield* asideLines(body.asides, style);
  yield* speech(AGENT, body.remark, style);
  if (body.rejected) yield* spoken(AGENT.speaker, opening([pairBlock(step)], beside(style)), style);
  else if (!isSaidAbove) yield* speech(style.depth > 0 ? REPORT : AGENT, response, style);
  yield* speech(ERROR, error, style);
  yield* asideLines(body.closing, style);
  if (isUndone && style.depth === 0) yield event('this turn was undone', style);
  yield* compaction(body.endsCompacted, style);
}
