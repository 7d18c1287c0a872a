import { entryOf } from '../../model/beads-shape.ts';
import type { Step, ToolCall } from '../../model/step.ts';
import { toJson } from '../../text/exact-json.ts';
import { counted } from '../../text/format.ts';
import { asText, isBlank, type JsonObject } from '../../text/json.ts';
import { span } from '../../text/line.ts';
import {
  code,
  content,
  errorSection,
  namedValues,
  folded,
  line,
  markdown,
  prose,
  section,
  type Block,
  type Description,
} from '../document.ts';
import { withOutcome } from '../outcome.ts';
import { asideSections } from './asides.ts';
import { outputBlocks, requestSections } from './call-parts.ts';
import { compaction, detailsBlocks, FOLDED_PROSE_LINES, placeBlocks, retryBlocks } from './parts.ts';
import { diffBlocks, inputSummary, outputPreview } from './tool-values.ts';

const FOLDED_OUTPUT_LINES = 3;
const FOLDED_DIFF_LINES = 14;

/** All of an absolute path but its last three parts. */
const LONG_PATH = /(?<=^|, )(?:\/[^/\s]+)+(?=(?:\/[^/\s]+){3}(?:,|$))/g;

/** What a call asks for, in a line. */
function requestOf({ prompt = '', body: { action, input } }: Step<ToolCall>): string {
  const paths = new Set(action?.edits.map(({ path }) => path));
  return action?.commands.join('; ') || [...paths].join(', ') || inputSummary(input) || prompt;
}

function summaryOf(step: Step<ToolCall>): string {
  const { continues, action } = step.body;
  if (continues) return `(waits for) ${continues}`;
  if (action) return requestOf(step).replace(LONG_PATH, '…');
  return requestOf(step) || step.error || step.response || inputSummary(entryOf(step).extra);
}

function resultBlocks(step: Step<ToolCall>): Block[] {
  const { error, body } = step;
  const blocks = outputBlocks(step);
  // The error of a coding agent's call is a line of its output.
  const isErrorInOutput = Boolean(body.action && error) && blocks.length > 0;
  return isErrorInOutput
    ? section('Output', blocks, 'bad')
    : [...errorSection(error), ...section(body.action?.questions?.length ? 'Answer' : 'Output', blocks)];
}

function placeInTurn({ parent, body: { ordinal, batch, spawned } }: Step<ToolCall>): JsonObject {
  const company =
    batch === undefined
      ? ''
      : batch === ordinal
        ? ', made at once with the next'
        : `, made at once with call ${batch}`;
  return { turn: parent, call: ordinal && `${ordinal}${company}`, 'started subagent': spawned };
}

function glimpse(step: Step<ToolCall>): Block {
  const { error, response = '', body } = step;
  if (body.action?.edits.length && !error) return folded(diffBlocks(body.action.edits), FOLDED_DIFF_LINES);
  const showsError = !body.action && error && requestOf(step);
  return folded(
    showsError ? content(error, 'bad') : code(outputPreview(body.output) || response),
    FOLDED_OUTPUT_LINES,
  );
}

/** A call in a few lines, inside the view of the step that holds it. */
export function heldCallBlocks({ status, error, details, body }: Step<ToolCall>): Block[] {
  const outcome =
    status === 'failed'
      ? span('✗ failed', 'bad')
      : status && status !== 'requested'
        ? span('✓ ok', 'good')
        : span('called', 'dim');
  const compact = (value: unknown): string =>
    typeof value === 'object' && value !== null ? toJson(value) : asText(value);
  return [
    line([outcome, span(` ${body.tool}`, 'bold')]),
    ...namedValues({
      arguments: compact(body.input),
      result: compact(body.output),
      other: isBlank(details) ? '' : compact(details),
    }),
    ...content(error, 'bad'),
  ];
}

export function describeToolCall(step: Step<ToolCall>): Description {
  const { tool, action, remark, continues, policy, failedCommands, retries, followsCompaction } = step.body;
  const said = markdown(remark);
  return {
    lead: [
      ...withOutcome(span(tool || 'tool', 'code'), step),
      span(failedCommands ? ` ${counted(failedCommands, 'command')} failed` : '', 'warn'),
    ],
    summary: summaryOf(step),
    // A remark belongs to the call after it, so a gap parts it from the one before.
    preface: () => [
      ...compaction(followsCompaction),
      ...(said.length > 0 ? [line([]), folded(said, FOLDED_PROSE_LINES)] : []),
    ],
    story: () => [
      ...retryBlocks(retries),
      ...(policy ? [prose(`policy: ${policy}`, policy.startsWith('deny') ? 'bad' : 'dim')] : []),
      glimpse(step),
    ],
    detail: () => [
      ...section('The agent said', said),
      ...section('Waits for', code(continues ?? '', 'bash')),
      ...requestSections(step),
      ...resultBlocks(step),
      ...section('The question in full', action?.questions?.length ? content(step.body.input) : []),
      ...asideSections(step.body.asides, 'before this call'),
      ...(action ? placeBlocks(step, placeInTurn(step)) : detailsBlocks(step)),
    ],
  };
}
