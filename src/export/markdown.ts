import { correctionOf } from '../model/entry-text.ts';
import { reasonOf } from '../model/facts.ts';
import type { Unpacked } from '../index/row-packs.ts';
import { counted, grouped, percent } from '../text/format.ts';
import { asObject, asText, isBlank } from '../text/json.ts';
import { oneLine, visible, visibleLines } from '../text/visible.ts';
import type { Stats } from '../analysis/figures.ts';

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
  const whole = typeof value === 'object' ? JSON.stringify(value, undefined, 2) : asText(value);
  const text = visibleLines(whole.slice(0, LONGEST_QUOTE).toWellFormed());
  const cut =
    whole.length > LONGEST_QUOTE
      ? ` (the first ${grouped(LONGEST_QUOTE)} of ${grouped(whole.length)} characters)`
      : '';
  return [`${title}${cut}:`, `${fenceFor(text, 3)}text\n${text}\n${fenceFor(text, 3)}`];
}

export function markdownHeader(stats: Stats, query: string): string {
  const { entries, labelled, verdicts, tags, agreement } = stats;
  const facts = [
    query && `Query: ${inline(query)}`,
    `Labelled: ${grouped(labelled)} of ${counted(entries, 'entry', 'entries')}`,
    `Verdicts: ${verdicts.good} good, ${verdicts.bad} bad, ${verdicts.disputed} disputed`,
    !isBlank(tags) &&
      `Tags: ${Object.entries(tags)
        .map(([tag, count]) => `${inline(tag)} ${count}`)
        .join(', ')}`,
    ...agreement.map(({ reviewers, entries: both, agreement: share, kappa }) => {
      const names = reviewers.map(inline).join(' and ');
      return `${names} agree on ${percent(share)} of ${both}${kappa === null ? '' : ` (kappa ${kappa.toFixed(2)})`}`;
    }),
  ];
  return `# Review\n\n${facts.flatMap((fact) => (fact ? `- ${fact}\n` : [])).join('')}`;
}

export function markdownSection({ entry, verdict, companions: labels }: Unpacked): string {
  const extra = asObject(entry.extra);
  const change =
    entry.kind === 'field_change'
      ? `${asText(extra.field)}: ${asText(extra.old_value)} → ${asText(extra.new_value)}`
      : '';
  const exit = entry.exit_code ? `exit ${entry.exit_code}` : '';
  const facts = [entry.id, entry.created_at, entry.actor, entry.model, entry.tool_name, exit, change];
  const opinions = labels.map(
    ({ actor, label, reason }) => `- ${inline(actor)} ${inline(label)}${reason ? `: ${inline(reason)}` : ''}`,
  );
  const parts = [
    `## ${[verdict ? MARKS[verdict] : 'No verdict', inline(entry.kind), inline(entry.issue_id)].filter(Boolean).join(' · ')}`,
    facts.map(inline).filter(Boolean).join(' · '),
    opinions.join('\n'),
    ...quoted('Prompt', entry.prompt),
    ...quoted('Input', extra.input ?? extra.command),
    ...quoted('Response', entry.response),
    ...quoted('Reason', reasonOf(entry)),
    ...quoted('Error', entry.error),
    ...labels.flatMap((label) => quoted('Better answer', correctionOf(label))),
  ];
  return `\n${parts.filter(Boolean).join('\n\n')}\n`;
}
