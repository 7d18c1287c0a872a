import { VALUE_SEPARATOR } from './field-types.ts';
import type { LogIndex } from './log-index.ts';
import type { KeywordName } from './records.ts';

export interface ThreadStep {
  record: number;
  /** How many subagents deep it stands. */
  depth: number;
  /** The turns that end with this step, the innermost first. */
  closes: ThreadStep[];
}

export interface Thread {
  type: 'issue' | 'run';
  name: string;
  steps: ThreadStep[];
}

/** The rows that have a value in a field, oldest first. */
export function rowsWith(index: LogIndex, field: KeywordName, value: string): number[] {
  const holds = index.mapValues(
    field,
    (held) =>
      held === value || (held.includes(VALUE_SEPARATOR) && held.split(VALUE_SEPARATOR).includes(value)),
  );
  const rows: number[] = [];
  for (let record = 0; record < index.settledCount; record++)
    if (holds(record) && index.isRow(record)) rows.push(record);
  return rows.toSorted(index.compare);
}

/** Puts each subagent's steps under the call that started it, since parallel ones interleave in time. */
function nest(index: LogIndex, rows: readonly number[]): ThreadStep[] {
  const { subagent: agent, spawned } = index.records.keywords;
  const started = new Set(rows.map((record) => spawned.of(record)));
  const byAgent = new Map<string, number[]>();
  for (const record of rows) {
    const name = started.has(agent.of(record)) ? agent.of(record) : '';
    if (!byAgent.has(name)) byAgent.set(name, []);
    byAgent.get(name)!.push(record);
  }
  const steps: ThreadStep[] = [];
  const place = (name: string, depth: number): void => {
    const own = byAgent.get(name) ?? [];
    byAgent.delete(name);
    for (const record of own) {
      steps.push({ record, depth: depth || Number(agent.of(record) !== ''), closes: [] });
      if (spawned.of(record) !== '') place(spawned.of(record), depth + 1);
    }
  };
  place('', 0);
  for (const name of byAgent.keys()) place(name, 1);
  return steps;
}

/** Whether a row of a session is one of its turns. */
export const isTurn = ({ records }: LogIndex, record: number): boolean =>
  records.keywords.kind.of(record) === 'llm_call';

/** A turn runs until the next one at its depth, or until its subagent's steps end. */
function closeTurns(index: LogIndex, steps: ThreadStep[]): ThreadStep[] {
  const open: ThreadStep[] = [];
  for (const [at, step] of steps.entries()) {
    if (isTurn(index, step.record)) open.push(step);
    const next = steps[at + 1];
    const endsHere = ({ depth }: ThreadStep): boolean =>
      !next || next.depth < depth || (next.depth === depth && isTurn(index, next.record));
    while (open.length > 0 && endsHere(open.at(-1)!)) step.closes.push(open.pop()!);
  }
  return steps;
}

/** The steps of a session or a run, in the order in which they are told. */
export const sessionSteps = (index: LogIndex, name: string): ThreadStep[] =>
  closeTurns(index, nest(index, rowsWith(index, 'run', name)));

/** The story that a record belongs to: its run or session if it has one, else its issue. `same` reads a story afresh. */
export function threadOf(index: LogIndex, record: number, same?: Thread): Thread | undefined {
  const { run, issue } = index.records.keywords;
  const type = same?.type ?? (run.of(record) === '' ? 'issue' : 'run');
  const name = same?.name ?? (type === 'run' ? run.of(record) : issue.of(record).split(VALUE_SEPARATOR)[0]);
  if (!name) return undefined;
  if (type === 'run') return { type, name, steps: sessionSteps(index, name) };
  const steps = rowsWith(index, type, name).map((row) => ({ record: row, depth: 0, closes: [] }));
  return { type, name, steps: closeTurns(index, steps) };
}
