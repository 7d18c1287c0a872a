import type { SessionChanges } from '../analysis/changes/session-changes.ts';
import type { LogIndex } from '../index/log-index.ts';
import { valuesIn } from '../index/field-types.ts';
import type { SessionSummary } from '../model/session-row.ts';
import { is, isAnswered } from '../model/step.ts';
import { dollars, totalOf } from '../model/tokens.ts';
import { compact } from '../text/amounts.ts';
import { counted, duration, grouped, localTime } from '../text/format.ts';
import { dotted, gap, joined, span, truncate, type Line } from '../text/line.ts';
import { oneLine } from '../text/visible.ts';
import { cardOf, type Card, type Mask } from './card.ts';
import { changedBlocks, standingBlocks } from './detail.ts';
import { folded, line, markdown, namedValues, prose, type Block } from './document.ts';
import { verdictMark } from './row.ts';
import { pairBlock } from './steps/held-turns.ts';

const FLAG_LINES = 4;
/** It says what the session was for, so it gets more than the one line of the others. Wrapping wastes a little. */
const FIRST_REQUEST_LINES = 1.8;
const ANSWER_LINES = 12;

export const flagLine = (name: string, evidence: string): Line => [
  span(`⚑ ${name}`, 'warn'),
  span(`  ${oneLine(evidence)}`),
];

/** Who worked, for how long, and how much. */
export function sessionFacts(summary: SessionSummary): Line {
  const { agent, duration_ms, turns, tool_calls, failed, cost_usd } = summary;
  const tokens = compact(totalOf(summary.tokens));
  return dotted(
    span(agent, 'name'),
    span(duration_ms ? duration(duration_ms) : ''),
    span(counted(turns, 'turn')),
    span(counted(tool_calls, 'call')),
    failed > 0 && span(`${failed} failed`, 'bad'),
    span(tokens && `${tokens} tokens`),
    cost_usd !== null && span(dollars(cost_usd)),
  );
}

const clock = (index: LogIndex, record: number): Line =>
  index.hasOwnTime(record) ? [span(`${localTime(index.timeOf(record)).slice(11, 16)} `, 'dim')] : [];

const titled = (title: string, blocks: Block[]): Block[] =>
  blocks.length > 0 ? [line([]), line([span(title, 'heading')]), ...blocks] : [];

/** Each signal once, the worst first, with the evidence of its first step. */
function flagBlocks(
  index: LogIndex,
  rows: readonly number[],
  counts: Record<string, number>,
  mask: Mask,
): Block[] {
  const { findings } = index;
  return Object.entries(counts).flatMap(([name, count]) => {
    const record = rows.find((row) => findings.namesOf(row).includes(name));
    const step = record === undefined ? undefined : index.step(record);
    const flag = step && findings.flagsOf(record!, step).find((one) => one.name === name);
    if (!flag) return [];
    const parts = [
      ...clock(index, record!),
      ...flagLine(count > 1 ? `${name} ×${count}` : name, mask(flag.evidence)),
    ];
    return folded(
      [{ type: 'line', line: parts, hangingIndent: index.hasOwnTime(record!) ? 8 : 2 }],
      FLAG_LINES,
    );
  });
}

const tally = ({ added, removed }: { added: number; removed: number }): Line =>
  joined(
    [added > 0 && span(`+${grouped(added)}`, 'good'), removed > 0 && span(`−${grouped(removed)}`, 'bad')],
    gap(1),
  );

/** What came of a session, in a line. */
function outcomeLine(changes: SessionChanges | undefined, issues: readonly string[]): Line {
  if (!changes) return [span('reading its changes…', 'dim')];
  const { files, commits } = changes;
  const sum = (side: 'added' | 'removed'): number => files.reduce((total, file) => total + file[side], 0);
  return dotted(
    files.length === 0
      ? span('no file changed', 'dim')
      : joined(
          [span(counted(files.length, 'file')), tally({ added: sum('added'), removed: sum('removed') })],
          gap(1),
        ),
    commits.length > 0 && span(counted(commits.length, 'commit')),
    span(issues.join(' '), 'name'),
  );
}

const changeBlocks = ({ files, commits }: SessionChanges): Block[] => [
  ...titled(
    'Commits',
    commits.map(({ hash, subject }) =>
      line(joined([span(hash?.slice(0, 8) ?? '', 'name'), span(oneLine(subject ?? ''))], gap(1))),
    ),
  ),
  ...titled(
    'Files',
    files.map((file) => line(joined([span(file.path), tally(file)], gap(2)))),
  ),
];

function requestBlock(index: LogIndex, card: Card, cells: number): Block {
  const { step, description } = card;
  const fate = step.isUndone ? 'undone ' : step.status === 'interrupted' ? 'interrupted ' : '';
  const words = [
    ...clock(index, card.record),
    ...(card.verdict ? [verdictMark(card), gap(1)] : []),
    span(card.isChanged ? `changed ${fate}` : fate, 'warn'),
    span(oneLine(description.summary.slice(0, cells * 4)), step.prompt ? 'plain' : 'dim'),
  ];
  return line(truncate(words, cells));
}

interface Grounds {
  summary: SessionSummary;
  /** Undefined while they are being counted. */
  changes: SessionChanges | undefined;
  mask: Mask;
  width: number;
}

/** A session at a glance, a part at a time, since a pane has room for the first few and each costs some reading. */
export function* summaryParts(
  index: LogIndex,
  card: Card,
  { summary, changes, mask, width }: Grounds,
): Generator<Block[]> {
  const rows = Array.from(index.sessions.rowsOf(card.record));
  const read = (record: number | undefined): Card | undefined => {
    const step = record === undefined ? undefined : index.step(record);
    return step && cardOf(index, record!, step, mask);
  };
  const issues = [...new Set(rows.flatMap((record) => valuesIn(index.valueOf('issue', record))))];
  // A title that is only the first prompt is left to that.
  const title = is(card.step, 'session') && card.step.body.title;
  yield [
    ...(title ? [prose(title, 'bold')] : []),
    line(sessionFacts(summary)),
    line(truncate(dotted(span(summary.branch ?? ''), outcomeLine(changes, mask(issues))), width)),
    ...standingBlocks(card),
    ...changedBlocks(card),
  ];
  yield flagBlocks(index, rows, summary.signals, mask);

  const turns = rows.filter(index.stateTest('asked'));
  for (const [at, record] of turns.entries()) {
    const turn = read(record);
    // A turn that a machine started asked for nothing.
    if (turn && (at === 0 || turn.step.prompt))
      yield [requestBlock(index, turn, at === 0 ? Math.floor(width * FIRST_REQUEST_LINES) : width)];
  }
  const last = read(turns.at(-1))?.step;
  if (last?.response)
    yield titled(isAnswered(last) ? 'Last answer' : 'Last words', [
      folded(
        is(last, 'turn') && last.body.rejected ? [pairBlock(last)] : markdown(last.response),
        ANSWER_LINES,
      ),
    ]);
  if (changes) yield changeBlocks(mask(changes));
  const models = Object.entries(summary.tokens_by_model).map(
    ([model, tokens]) => `${model} ${compact(totalOf(tokens))}`,
  );
  yield titled(
    'Details',
    namedValues({
      tokens: models.join(', '),
      folder: summary.project,
      session: summary.run_id,
      id: summary.id,
    }),
  );
}
