import { is } from '../../model/step.ts';
import type { Card } from '../../render/card.ts';
import { changedMark, shortId, verdictMark } from '../../render/row.ts';
import { counted, grouped } from '../../text/format.ts';
import {
  dotted,
  fit,
  gap,
  joined,
  lineText,
  selected,
  span,
  spread,
  truncate,
  type Line,
} from '../../text/line.ts';
import { oneLine } from '../../text/visible.ts';
import type { PassageModel, ReaderModel, TurnModel } from '../frame.ts';

const textOf = ({ description }: Card, width: number): string =>
  oneLine(description.summary.slice(0, width * 4));

const standingOf = (card: Card | undefined): Line =>
  card ? joined([card.verdict ? verdictMark(card) : undefined, changedMark(card)], gap(1)) : [];

/** What a label key is for. */
function subjectOf({ selected: card, turn }: ReaderModel): Line {
  if (!card) return [];
  const { step } = card;
  const noun = is(step, 'tool-call')
    ? step.body.tool
    : is(step, 'session')
      ? 'session'
      : step.subagent
        ? "subagent's turn"
        : `turn ${turn}`;
  return joined([truncate([span('on ', 'dim'), span(noun, 'bold')], 20), standingOf(card)], gap(1));
}

export function readerTitle(model: ReaderModel, width: number): Line {
  const { name, session, search, modes, turn, turns, hasMore } = model;
  const title = span((session && textOf(session, width)) || `session ${shortId(name)}`, 'accent');
  const right = dotted(
    ...modes.map((mode) => span(mode, 'warn')),
    search && [
      ...truncate([span(`/${search.text}`, 'bold')], 16),
      span(` in ${counted(search.steps, 'step')}`),
    ],
    subjectOf(model),
    span(`${grouped(turn)}/${grouped(turns)} ${hasMore ? '↓' : 'end'}`, 'dim'),
  );
  return spread(joined([standingOf(session), title], gap(1)), right, width);
}

/** The request that the top of the screen answers, which may have scrolled far away. */
export function requestRow({ request: { number, card }, name }: ReaderModel, width: number): Line {
  const words = card ? `Turn ${number}: ${textOf(card, width)}` : `session ${name}`;
  return truncate([gap(2), span(words, 'dim')], width);
}

/** A bar runs beside all of the selected passage, and a line that names a step is selected as a row is. */
export function passageRows(
  { isRow, lines, isSelected, isMarked, pointer }: PassageModel,
  width: number,
): Line[] {
  const first = Math.max(
    0,
    lines.findIndex((line) => lineText(line).trim() !== ''),
  );
  const pointed = pointer !== undefined && pointer in lines ? pointer : first;
  return lines.map((line, at) => {
    const cursor = !isSelected || at < first ? ' ' : at === pointed ? '▸' : '┃';
    return [
      span(cursor, 'accent'),
      span(isMarked && at === first ? '●' : ' ', 'warn'),
      ...(isSelected && isRow && at === 0 ? selected(fit(line, width)) : line),
    ];
  });
}

export function contentsRow({ number, card }: TurnModel, { turn, turns }: ReaderModel, width: number): Line {
  if (!card) return [];
  const { step } = card;
  const failed = is(step, 'turn') ? step.body.failedCallCount : 0;
  const fate = step.isUndone ? 'undone' : step.status === 'interrupted' ? 'interrupted' : '';
  const row = spread(
    [
      verdictMark(card),
      span(`${String(number).padStart(String(turns).length + 1)} `, 'dim'),
      step.prompt || !step.response
        ? span(textOf(card, width))
        : span(oneLine(step.response.slice(0, width * 4)), 'dim'),
    ],
    joined([changedMark(card), span(fate, 'warn'), span(failed ? `${failed} failed` : '', 'bad')], gap(1)),
    width,
  );
  return number === turn ? selected(row) : row;
}
