import {
  code,
  content,
  errorSection,
  folded,
  members,
  prose,
  section,
  type Block,
  type Description,
} from '../model/document.ts';
import { unknownFields, type Entry } from '../model/entry.ts';
import { correctionOf } from '../model/entry-text.ts';
import { flagsOf, isFailed, reasonOf, REOPENED, UNEXPLAINED } from '../model/facts.ts';
import { callLead, inputSummary, modelLead } from '../model/leads.ts';
import { verdictIn } from '../model/labels.ts';
import { FORMATS } from '../formats/formats.ts';
import { counted } from '../text/format.ts';
import { asObject, asObjects, asText, isBlank, isObject, type JsonObject } from '../text/json.ts';
import { span, type Span } from '../text/line.ts';

const FOLDED_LINES = 6;
/** Shown in the heading of every detail view. */
const IN_HEADING = ['latency_ms', 'status'];

export const labelSpan = (value: string): Span => span(value, verdictIn(value) ?? 'warn');

/** Whatever a view has not shown yet, so that nothing stored is hidden. */
function rest(entry: Entry, shown: readonly string[]): Block[] {
  const { prompt, response, error, reason, model, tool_name, exit_code, parent_id, label } = entry;
  const others = (object: JsonObject): JsonObject =>
    Object.fromEntries(Object.entries(object).filter(([name]) => !shown.includes(name)));
  const extra = Object.entries(others(asObject(entry.extra))).filter(
    ([name, value]) => !IN_HEADING.includes(name) || typeof value === 'object',
  );
  const own = {
    ...others({ prompt, response, error, reason, model, tool_name, exit_code, parent_id, label }),
    ...unknownFields(entry),
  };
  const renamed = extra.map(([name, value]) => [own[name] === undefined ? name : `extra.${name}`, value]);
  return members({ ...own, ...Object.fromEntries(renamed) }, 'Details');
}

const retries = ({ extra }: Entry): Block[] =>
  asObjects(extra?.recoveries).map(({ error, action }) =>
    prose(`attempt failed: ${asText(error)} (${asText(action) || 'no decision'})`, 'warn'),
  );

function describeChange(entry: Entry): Description {
  const { field, old_value, new_value } = asObject(entry.extra);
  const flags = flagsOf(entry);
  const reason = reasonOf(entry);
  const tone = flags & REOPENED ? 'warn' : new_value === 'closed' ? 'bold' : 'plain';
  const name = field === 'status' ? '' : `${asText(field)} `;
  const explanation = reason.trim()
    ? content(reason)
    : flags & UNEXPLAINED
      ? [prose('(no reason)', 'warn')]
      : [];
  return {
    lead: [span(`${name}${asText(old_value) || 'none'} → `, 'dim'), span(asText(new_value) || 'none', tone)],
    summary: reason.trim() || (flags & UNEXPLAINED ? '(no reason)' : ''),
    isBare: reason.trim() === '' || (flags & UNEXPLAINED) !== 0,
    story: () => [folded(explanation, FOLDED_LINES * 2)],
    detail: () => [
      ...section('Reason', explanation),
      ...rest(entry, ['field', 'old_value', 'new_value', 'reason']),
    ],
  };
}

function describeModelCall(entry: Entry): Description {
  const proposed = entry.extra?.proposed_calls
    ? `(asked for ${counted(Number(entry.extra.proposed_calls), 'tool call')})`
    : '';
  return {
    lead: modelLead(entry),
    summary: entry.prompt || entry.response || entry.error || proposed,
    story: () => [
      folded(content(entry.prompt && `> ${entry.prompt}`, 'bold'), FOLDED_LINES),
      ...retries(entry),
      folded(entry.response ? content(entry.response) : content(proposed, 'dim'), FOLDED_LINES),
      ...content(entry.error, 'bad'),
    ],
    detail: () => [
      ...section('Prompt', content(entry.prompt)),
      ...errorSection(entry.error),
      ...section(
        'Response',
        entry.response || entry.error || proposed
          ? content(entry.response)
          : [prose('(none recorded)', 'dim')],
      ),
      ...rest(entry, ['prompt', 'response', 'error', 'model']),
    ],
  };
}

/** Text of several lines is shown as it is, and not inside JSON with its line breaks escaped. */
function valueBlocks(object: JsonObject): Block[] {
  const isLines = ([, value]: [string, unknown]): boolean =>
    typeof value === 'string' && value.includes('\n');
  const all = Object.entries(object);
  const texts = all
    .filter(isLines)
    .flatMap(([name, text]) => [prose(`${name}:`, 'dim'), ...code(text as string)]);
  return [...texts, ...content(Object.fromEntries(all.filter((member) => !isLines(member))))];
}

/** The part of a tool's result that says most: its text, or else its members without JSON's punctuation. */
function outputPreview(output: unknown): string {
  if (typeof output !== 'object' || output === null) return asText(output);
  const members = Object.entries(output).filter(([, value]) => value && !isBlank(value));
  const main =
    members.find(
      ([name, value]) => /^(?:text|stdout|content|output)$/.test(name) && typeof value === 'string',
    ) ?? members.find(([, value]) => typeof value === 'object');
  if (!main) return members.map(([name, value]) => `${name}: ${asText(value)}`).join(', ');
  const plain = (item: unknown): string =>
    isObject(item) ? Object.values(item).filter(Boolean).map(asText).join('  ') : asText(item);
  return [main[1]].flat().slice(0, 10).map(plain).join('\n');
}

function describeToolCall(entry: Entry): Description {
  const extra = asObject(entry.extra);
  const inputKey =
    ['input', 'tool_input', 'arguments', 'args', 'command', 'cmd'].find((key) => key in extra) ?? '';
  const outputKey = ['output', 'tool_output', 'result', 'stdout'].find((key) => key in extra) ?? '';
  const verbatim = (value: unknown): Block[] =>
    typeof value === 'string' ? code(value) : isObject(value) ? valueBlocks(value) : content(value);
  const policy = asText(extra.policy);
  const asked = inputSummary(extra[inputKey]) || entry.prompt;
  const compactOutput = (): string => outputPreview(extra[outputKey]) || (entry.response ?? '');
  return {
    lead: callLead(entry),
    summary: asked || entry.error || entry.response || inputSummary(extra),
    story: () => [
      ...retries(entry),
      ...(policy ? [prose(`policy: ${policy}`, policy.startsWith('deny') ? 'bad' : 'dim')] : []),
      folded(asked && entry.error ? content(entry.error, 'bad') : code(compactOutput()), 3),
    ],
    detail: () => [
      ...section('Input', [...verbatim(entry.prompt), ...verbatim(extra[inputKey])]),
      ...errorSection(entry.error),
      ...section('Output', [...verbatim(entry.response), ...verbatim(extra[outputKey])]),
      ...rest(entry, [
        'prompt',
        'response',
        'error',
        'tool_name',
        inputKey,
        outputKey,
        ...(entry.exit_code ? ['exit_code'] : []),
      ]),
    ],
  };
}

function describeLabel(entry: Entry): Description {
  return {
    lead: [span('label ', 'dim'), labelSpan(entry.label ?? '')],
    summary: entry.reason || (entry.parent_id ? `on ${entry.parent_id}` : ''),
    detail: () => [
      ...section('Reason', content(entry.reason)),
      ...section('Better answer', content(correctionOf(entry))),
      ...rest(entry, ['label', 'reason', 'correction']),
    ],
  };
}

function describeOther(entry: Entry): Description {
  const texts = [
    entry.title,
    entry.prompt,
    entry.response,
    entry.error,
    reasonOf(entry),
    ...Object.values({ ...unknownFields(entry), ...entry.extra }),
  ];
  const summary = texts
    .filter((text) => typeof text === 'string' && text !== '')
    .slice(0, 3)
    .join(' · ');
  return {
    lead: [span(entry.kind, isFailed(entry) ? 'bad' : 'bold')],
    summary,
    detail: () => [
      ...content(entry.title, 'bold'),
      ...members({ status: entry.extra?.status }, 'Status'),
      ...rest({ ...entry, title: undefined }, []),
    ],
  };
}

const BY_KIND = new Map([
  ['field_change', describeChange],
  ['llm_call', describeModelCall],
  ['tool_call', describeToolCall],
  ['label', describeLabel],
]);

export function describe(entry: Entry): Description {
  for (const format of FORMATS) {
    const description = format.describe?.(entry);
    if (description) return description;
  }
  return (BY_KIND.get(entry.kind) ?? describeOther)(entry);
}
