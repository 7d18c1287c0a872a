import type { Allowance, Run, Step } from '../../model/step.ts';
import { bar, duration, grouped } from '../../text/format.ts';
import { dotted, joined, span, type Span, type Tone } from '../../text/line.ts';
import {
  errorSection,
  namedValues,
  line,
  prose,
  markdown,
  section,
  typed,
  type Block,
  type Description,
} from '../document.ts';
import { durationText } from '../outcome.ts';
import { earlierSections } from './held-turns.ts';
import { setupSections } from './parts.ts';

const STATUS_TONES: Record<string, Tone> = { succeeded: 'good', failed: 'bad', completed: 'dim' };
const statusSpan = (status = '', width = 0): Span =>
  span(status.padEnd(width), STATUS_TONES[status] ?? 'warn');
const dollars = (micro: number): string => `$${(micro / 1e6).toFixed(4)}`;

function against({ used, limit }: Allowance, format: (value: number) => string): string {
  const allowance = limit === undefined ? '' : ` of ${format(limit)}`;
  if (used === undefined) return `unknown${allowance}`;
  return `${limit === undefined ? '' : `${bar(limit === 0 ? Number(used > 0) : used / limit, 10)} `}${format(used)}${allowance}`;
}

function budgetBlocks({
  modelCalls,
  toolCalls,
  tokens,
  microDollars,
  ms,
}: NonNullable<Run['budget']>): Block[] {
  return namedValues({
    'model calls': against(modelCalls, grouped),
    'tool calls': against(toolCalls, grouped),
    tokens: against(tokens, grouped),
    cost: microDollars.used === undefined ? 'unknown (the run is unpriced)' : against(microDollars, dollars),
    time: against(ms, duration),
  });
}

function activityLine({ name, status, durationMs }: Run['activities'][number]): Block {
  return line([
    statusSpan(status, 10),
    span((durationMs === undefined ? '' : duration(durationMs)).padStart(7), 'dim'),
    span(`  ${name}`),
  ]);
}

function artifactBlocks({ path, bytes, sha256 }: Run['artifacts'][number]): Block[] {
  return [line(dotted(span(path, 'bold'), span(`${bytes} bytes`))), prose(`sha256 ${sha256}`, 'dim')];
}

function caveat({ status, body: { incomplete } }: Step<Run>): Block[] {
  if (incomplete)
    return [prose(`Not the whole run: ${incomplete}. Only the events at hand are shown.`, 'warn')];
  return status === 'running'
    ? [prose('No outcome is committed. The store cannot tell a live run from an interrupted one.', 'warn')]
    : [];
}

export function describeRun(step: Step<Run>): Description {
  const { prompt, body } = step;
  const provenance = Object.entries(body.provenance).map(([name, value]) => [name, value ?? 'not recorded']);
  return {
    lead: joined([span('run', 'bold'), statusSpan(step.status), span(durationText(step), 'dim')], span(' ')),
    summary: prompt || body.incomplete || '(no objective recorded)',
    story: () => [...caveat(step), ...typed(prompt, 'bold')],
    detail: () => [
      ...caveat(step),
      ...section('Objective', typed(prompt)),
      ...section('Answer', markdown(step.response)),
      ...errorSection(step.error),
      ...namedValues(body.errorDetails ?? {}),
      ...section('Usage against budget', body.budget ? budgetBlocks(body.budget) : []),
      ...section('Activities', body.activities.map(activityLine)),
      ...section('Artifacts, as recorded when written', body.artifacts.flatMap(artifactBlocks)),
      ...earlierSections(step),
      ...setupSections(body),
      ...section('Provenance', namedValues(Object.fromEntries(provenance))),
    ],
  };
}
