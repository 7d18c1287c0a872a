import type { Step, ToolCall } from '../../../model/step.ts';
import type { Card } from '../../../render/card.ts';
import { code, content, line, type Block } from '../../../render/document.ts';
import { layOut, type Page } from '../../../render/layout.ts';
import { durationText } from '../../../render/outcome.ts';
import { outputBlocks } from '../../../render/steps/call-parts.ts';
import { diffBlocks, outputPreview, verbatim } from '../../../render/steps/tool-values.ts';
import { counted } from '../../../text/format.ts';
import { gap, highlight, joined, lineText, span, spread, truncate, type Line } from '../../../text/line.ts';
import { escapeRegExp, oneLine } from '../../../text/visible.ts';
import { beside, NOBODY, opening, spoken, type PassageStyle } from './ledger.ts';
import { AGENT, PERSON, RESULT, speech } from './speech.ts';

const BRIEF_OUTPUT_LINES = 4;
const BRIEF_DIFF_LINES = 12;
/** A call that took less says nothing by its time. */
const NOTABLE_MS = 5000;

/** Every call of a session is in its folder, so a line need not say so. */
const within = (folder: string | undefined, request: string): string =>
  folder && folder.length > 1
    ? request
        .replace(`cd ${folder} && `, '')
        .replaceAll(` ${folder}/`, ' ')
        .replace(new RegExp(`^${escapeRegExp(folder)}/`), '')
    : request;

function heading({ step, description }: Card, folder: string | undefined, { width, pattern }: Page): Line {
  const request = span(
    within(folder, oneLine(description.summary.slice(0, width * 4))),
    step.isUndone ? 'dim' : 'plain',
  );
  const words = highlight(joined([description.lead, request], gap(2)), pattern);
  const isSlow = (step.durationMs ?? 0) >= NOTABLE_MS;
  return isSlow ? spread(words, [span(durationText(step), 'dim')], width) : truncate(words, width);
}

/** The last lines of a text, where a test run gives its verdict. */
function ending(text: string, page: Page): Line[] {
  const all = text.trimEnd().split('\n');
  const filled = all.filter((one) => one.trim() !== '');
  // The last line may say it all, so it is wrapped. Each of those before it gets a row.
  const last = filled.at(-1) ?? '';
  const tail = [...layOut(code(last.slice(-page.width * BRIEF_OUTPUT_LINES * 2)), page)];
  const before = filled.slice(-BRIEF_OUTPUT_LINES, -1).map((one) => {
    const [row = []] = layOut(code(one.slice(0, page.width * 2)), { ...page, width: page.width * 3 });
    return truncate(row, page.width);
  });
  const lines = [...before, ...tail];
  const isWhole = filled.length <= BRIEF_OUTPUT_LINES && lines.length <= BRIEF_OUTPUT_LINES;
  const remark = [
    span(`… the end of ${all.length > 1 ? counted(all.length, 'line') : 'a long line'}`, 'dim'),
  ];
  return isWhole ? lines : [remark, ...lines.slice(-BRIEF_OUTPUT_LINES)];
}

function briefLines({ error, body: { action, output } }: Step<ToolCall>, page: Page): Iterable<Line> {
  if (action?.edits.length && !error) return opening(diffBlocks(action.edits), page, BRIEF_DIFF_LINES);
  return ending(outputPreview(output) || (error ?? ''), page);
}

/** `said` is the line above, which may hold all of the command already. */
function wholeBlocks(step: Step<ToolCall>, said: string): Block[] {
  const { error, body } = step;
  const { action, input } = body;
  const request = action?.edits.length
    ? diffBlocks(action.edits)
    : action?.commands.length
      ? action.commands.flatMap((command) => (said.includes(command) ? [] : code(command, 'bash')))
      : verbatim(input);
  const result = outputBlocks(step);
  return [
    ...request,
    ...(result.length > 0
      ? [...(request.length > 0 ? [line([span('output', 'dim')])] : []), ...result]
      : content(error, 'bad')),
  ];
}

function* questionLines(
  { status, body: { action, output } }: Step<ToolCall>,
  style: PassageStyle,
): Generator<Line> {
  for (const { text, choices } of action?.questions ?? []) {
    yield* speech({ ...AGENT, speaker: span('Asks', 'good') }, text, style);
    const options = choices.map((choice, at) => line([span(`  ${at + 1}. `, 'dim'), span(oneLine(choice))]));
    yield* spoken(NOBODY, layOut(options, beside(style)), style);
  }
  yield* speech(PERSON, outputPreview(output), style);
  if (status !== 'succeeded')
    yield* spoken(
      NOBODY,
      [[span(status === 'running' ? 'not answered yet' : (status ?? ''), 'warn')]],
      style,
    );
}

export function* callLines(card: Card, step: Step<ToolCall>, style: PassageStyle): Generator<Line> {
  const { action, spawned, output } = step.body;
  if (action?.questions?.length) return yield* questionLines(step, style);
  const page = beside(style);
  const first = heading(card, style.folder, page);
  yield* spoken(NOBODY, [first], style);
  if (style.extent === 'whole')
    yield* spoken(NOBODY, opening(wholeBlocks(step, lineText(first)), page), style);
  // A subagent's own steps end in its report. Where they were not kept, the call's output is all there is.
  else if (spawned && !step.error)
    yield* style.hasSubagent ? [] : speech(RESULT, outputPreview(output), style);
  else if (style.extent === 'brief') yield* spoken(NOBODY, briefLines(step, page), style);
}
