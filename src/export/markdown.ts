import type { Unpacked } from '../index/row-packs.ts';
import { kindOf } from '../model/beads-shape.ts';
import { reasonOf } from '../model/step-text.ts';
import { is } from '../model/step.ts';
import { toJson } from '../text/exact-json.ts';
import { grouped } from '../text/format.ts';
import { asText, isBlank } from '../text/json.ts';
import { oneLine, visible, visibleLines } from '../text/visible.ts';

const LONGEST_QUOTE = 1500;
const MARKS = { good: '✅ good', bad: '❌ bad', disputed: '⚖️ disputed' };

// Log text stands only in code spans and fences, where no link, mention or HTML takes effect.
function fenceFor(text: string, least: number): string {
  return '`'.repeat(
    (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), least),
  );
}

function inline(value: string | undefined): string {
  const text = visible(oneLine(value ?? ''));
  const padding = text.includes('`') ? ' ' : '';
  return text && fenceFor(text, 1) + padding + text + padding + fenceFor(text, 1);
}

function quoted(title: string, value: unknown): string[] {
  if (isBlank(value)) return [];
  const whole = typeof value === 'object' ? toJson(value, 2) : asText(value);
  const text = visibleLines(whole.slice(0, LONGEST_QUOTE).toWellFormed());
  const cut =
    whole.length > LONGEST_QUOTE
      ? ` (the first ${grouped(LONGEST_QUOTE)} of ${grouped(whole.length)} characters)`
      : '';
  return [`${title}${cut}:`, `${fenceFor(text, 3)}text\n${text}\n${fenceFor(text, 3)}`];
}

export function markdownSection({ step, verdict, companions }: Unpacked): string {
  const { body } = step;
  const labels = companions.filter((label) => is(label, 'label'));
  const call = body.type === 'tool-call' ? body : undefined;
  const change = body.type === 'change' ? `${body.field}: ${body.from} → ${body.to}` : '';
  const facts = [
    step.id,
    step.at,
    step.actor,
    step.model,
    call?.tool,
    step.exitCode ? `exit ${step.exitCode}` : '',
    change,
  ];
  const opinions = labels.map(
    ({ actor, body: { value, reason } }) =>
      `- ${inline(actor)} ${inline(value)}${reason ? `: ${inline(reason)}` : ''}`,
  );
  const parts = [
    `## ${[verdict ? MARKS[verdict] : 'No verdict', inline(kindOf(body)), inline(step.issues?.[0])].filter(Boolean).join(' · ')}`,
    facts.map(inline).filter(Boolean).join(' · '),
    opinions.join('\n'),
    ...quoted('Prompt', step.prompt),
    ...quoted('Input', call?.input),
    ...quoted('Response', step.response),
    ...quoted('Reason', reasonOf(step)),
    ...quoted('Error', step.error),
    ...labels.flatMap((label) => quoted('Better answer', label.body.correction)),
  ];
  return `\n${parts.filter(Boolean).join('\n\n')}\n`;
}
