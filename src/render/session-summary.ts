import type { LogIndex } from '../index/log-index.ts';
import { valuesIn } from '../index/field-types.ts';
import { pathWithin } from '../index/worked-out.ts';
import type { SessionSummary } from '../model/session-row.ts';
import { is, isAnswered } from '../model/step.ts';
import { totalOf } from '../model/tokens.ts';
import { compact } from '../text/amounts.ts';
import { counted, duration, localTime } from '../text/format.ts';
import { dotted, gap, span, type Line } from '../text/line.ts';
import { oneLine } from '../text/visible.ts';
import { cardOf, type Card, type Mask } from './card.ts';
import { standingBlocks } from './detail.ts';
import { folded, line, markdown, namedValues, prose, section, type Block } from './document.ts';
import { verdictMark } from './row.ts';

const MOST_FLAGS = 5;
const MOST_NAMES = 12;
const LONGEST_REQUEST = 140;
const ANSWER_LINES = 12;

export const flagLine = (name: string, evidence: string): Line => [
  span(`⚑ ${name}`, 'warn'),
  span(`  ${oneLine(evidence)}`),
];

/** Who worked, for how long, and how much. */
export function sessionFacts(summary: SessionSummary): Line {
  const { agent, branch, duration_ms, turns, tool_calls, failed, cost_usd } = summary;
  const tokens = compact(totalOf(summary.tokens));
  return dotted(
    span(agent, 'name'),
    span(branch ?? ''),
    span(duration_ms ? duration(duration_ms) : ''),
    span(counted(turns, 'turn')),
    span(counted(tool_calls, 'call')),
    failed > 0 && span(`${failed} failed`, 'bad'),
    span(tokens && `${tokens} tokens`),
    cost_usd !== null && span(`$${cost_usd.toFixed(cost_usd < 1 ? 4 : 2)}`),
  );
}

const clock = (index: LogIndex, record: number): Line =>
  index.hasOwnTime(record) ? [span(`${localTime(index.timeOf(record)).slice(11, 16)} `, 'dim')] : [];

const someOf = (names: readonly string[]): string =>
  names.slice(0, MOST_NAMES).join(', ') + (names.length > MOST_NAMES ? ', …' : '');

/** The worst signals first. */
function flagBlocks(index: LogIndex, rows: readonly number[], mask: Mask): Block[] {
  const { findings } = index;
  const flagged = rows.filter(index.stateTest('flagged'));
  const worst = flagged.toSorted((left, right) => findings.weightOf(right) - findings.weightOf(left));
  const blocks = worst.slice(0, MOST_FLAGS).flatMap((record) => {
    const step = index.step(record);
    const flags = step ? mask(findings.flagsOf(record, step)) : [];
    return flags.map(({ name, evidence }) => line([...clock(index, record), ...flagLine(name, evidence)]));
  });
  const rest = flagged.length - MOST_FLAGS;
  return rest > 0 ? [...blocks, prose(`and ${counted(rest, 'more flagged step')}`, 'dim')] : blocks;
}

function workBlocks(index: LogIndex, rows: readonly number[], folder: string, mask: Mask): Block[] {
  const edits = rows.flatMap((record) => {
    const step = index.valueOf('paths', record) && !index.isFailed(record) ? index.step(record) : undefined;
    return step && is(step, 'tool-call') && step.status !== 'refused' ? (step.body.action?.edits ?? []) : [];
  });
  const files = [...new Set(edits.map(({ path }) => pathWithin(folder, path)))];
  const issues = [...new Set(rows.flatMap((record) => valuesIn(index.valueOf('issue', record))))];
  return [
    ...section(
      `Edited ${counted(files.length, 'file')}`,
      files.length > 0 ? [prose(mask(someOf(files)))] : [],
    ),
    ...section('Issues', issues.length > 0 ? [prose(mask(someOf(issues)), 'name')] : []),
  ];
}

function requestBlock(index: LogIndex, card: Card): Block {
  const { step, description } = card;
  const text = oneLine(description.summary.slice(0, LONGEST_REQUEST * 2));
  const fate = step.isUndone ? ' (undone)' : step.status === 'interrupted' ? ' (interrupted)' : '';
  return line([
    ...clock(index, card.record),
    ...(card.verdict ? [verdictMark(card), gap(1)] : []),
    span(
      text.length > LONGEST_REQUEST ? `${text.slice(0, LONGEST_REQUEST)}…` : text,
      step.prompt ? 'plain' : 'dim',
    ),
    span(fate, 'warn'),
  ]);
}

/** A session at a glance, a part at a time, since a pane has room for the first few and each costs some reading. */
export function* summaryParts(
  index: LogIndex,
  card: Card,
  summary: SessionSummary,
  mask: Mask,
): Generator<Block[]> {
  const rows = Array.from(index.sessions.rowsOf(card.record));
  const read = (record: number): Card | undefined => {
    const step = index.step(record);
    return step && cardOf(index, record, step, mask);
  };
  const spaced = (blocks: Block[]): Block[] => (blocks.length > 0 ? [line([]), ...blocks] : []);
  yield [prose(summary.title || '(no title)', 'bold'), line(sessionFacts(summary)), ...standingBlocks(card)];
  yield flagBlocks(index, rows, mask);

  const turns = rows.filter(index.stateTest('asked'));
  for (const [at, record] of turns.entries()) {
    const turn = read(record);
    const blocks = turn ? [requestBlock(index, turn)] : [];
    yield at === 0 ? spaced(section('Asked', blocks)) : blocks;
  }
  const last = turns.length > 0 ? read(turns.at(-1)!)?.step : undefined;
  if (last?.response)
    yield spaced(
      section(isAnswered(last) ? 'Last answer' : 'Last words', [
        folded(markdown(last.response), ANSWER_LINES),
      ]),
    );
  yield spaced(workBlocks(index, rows, summary.project ?? '', mask));
  const models = Object.entries(summary.tokens_by_model).map(
    ([model, tokens]) => `${model} ${compact(totalOf(tokens))}`,
  );
  yield spaced(
    namedValues({
      tokens: models.join(', '),
      folder: summary.project,
      session: summary.run_id,
      id: summary.id,
    }),
  );
}
