import { kindOf } from '../model/beads-shape.ts';
import { isClose, isReopening, isUnexplained } from '../model/change.ts';
import { callsIn } from '../model/exchange.ts';
import { is, isFailed, type Step } from '../model/step.ts';
import { several, type Field, type State } from './field-types.ts';

function toolOf({ body, stored }: Step): string {
  return body.type === 'tool-call' ? body.tool : (stored?.tool_name ?? '');
}

/** An exchange holds its tool calls, instead of each being a step. */
const failedCallsIn = (step: Step): Step[] =>
  is(step, 'exchange') ? callsIn(step).filter(({ status }) => status === 'failed') : [];

function failedNames(step: Step): string {
  const hasFailed = isFailed(step);
  if (!hasFailed && step.body.type !== 'exchange') return '';
  const own = hasFailed ? [toolOf(step), kindOf(step.body) === 'llm_call' ? (step.model ?? '') : ''] : [];
  return several([...own, ...failedCallsIn(step).map(toolOf)]);
}

/** Everything that a query can name. The index, the parser, the pickers and help all come from this. */
export const FIELDS = {
  kind: { type: 'keyword', help: 'model calls, tool calls, changes', of: ({ body }) => kindOf(body) },
  issue: {
    type: 'keyword',
    help: 'with its children',
    isDotted: true,
    of: ({ issues }) => (issues ? several(issues) : ''),
  },
  is: { type: 'state', help: 'unlabelled, failed, disputed' },
  actor: { type: 'keyword', help: 'who did it', of: ({ actor = '' }) => actor },
  model: { type: 'keyword', help: '', of: ({ model = '' }) => model },
  tool: {
    type: 'keyword',
    help: '',
    of: (step) => (is(step, 'exchange') ? several([step, ...callsIn(step)].map(toolOf)) : toolOf(step)),
  },
  label: {
    type: 'keyword',
    help: 'verdicts and tags',
    isOfLabels: true,
    of: ({ body }) => (body.type === 'label' ? body.value : ''),
  },
  reviewer: {
    type: 'keyword',
    help: 'who labelled it',
    isOfLabels: true,
    of: ({ body, actor = '' }) => (body.type === 'label' ? actor : ''),
  },
  scenario: {
    type: 'keyword',
    help: '',
    isNamed: true,
    of: ({ scenario }) => (scenario ? several([scenario.id, scenario.name]) : ''),
  },
  run: { type: 'keyword', help: 'a run or a session', of: ({ session = '' }) => session },
  field: {
    type: 'keyword',
    help: 'what a change was to',
    of: ({ body }) => (body.type === 'change' ? body.field : ''),
  },
  to: {
    type: 'keyword',
    help: "a change's new value",
    of: ({ body }) => (body.type === 'change' ? body.to : ''),
  },
  failed: { type: 'keyword', help: 'the tool or model whose call failed', of: failedNames },
  turn: { type: 'keyword', of: ({ parent = '' }) => parent },
  subagent: { type: 'keyword', of: ({ subagent = '' }) => subagent },
  spawned: { type: 'keyword', of: ({ body }) => (body.type === 'tool-call' ? (body.spawned ?? '') : '') },
  latency: { type: 'number', of: ({ durationMs }) => durationMs },
  prompt: { type: 'text', help: '' },
  response: { type: 'text', help: '' },
  reason: { type: 'text', help: '' },
  id: { type: 'id', help: '' },
  since: { type: 'time', help: '' },
  until: { type: 'time', help: '' },
} as const satisfies Record<string, Field>;

/** What `is:` takes. There may be any number, since a step's states are kept as one value. */
export const STATES = {
  unlabelled: { at: (index, record) => !index.isLabelled(record) },
  labelled: { at: (index, record) => index.isLabelled(record) },
  failed: {
    of: (step) => isFailed(step) || (step.body.type === 'exchange' && failedCallsIn(step).length > 0),
  },
  disputed: { at: (index, record) => index.verdictOf(record) === 'disputed' },
  orphan: { at: (index, record) => index.isOrphan(record) },
  unexplained: { of: ({ body }) => isUnexplained(body) },
  reopened: { of: ({ body }) => isReopening(body) },
  running: { of: ({ status }) => status === 'running' },
  changed: { at: (index, record) => index.isChanged(record) },
  closed: { isHidden: true, of: ({ body }) => isClose(body) },
} as const satisfies Record<string, State>;

export type FieldName = keyof typeof FIELDS;
export type StateName = keyof typeof STATES;
export type FieldOf<Type extends Field['type']> = {
  [Name in FieldName]: (typeof FIELDS)[Name]['type'] extends Type ? Name : never;
}[FieldName];

export const fieldNamed = (name: FieldName): Field => FIELDS[name];

export function fieldsOf<Type extends Field['type']>(...types: Type[]): FieldOf<Type>[] {
  return (Object.keys(FIELDS) as FieldName[]).filter((name) =>
    types.includes(FIELDS[name].type as Type),
  ) as FieldOf<Type>[];
}

/** Those that a query may name. The others only link steps to each other, or order them. */
export const isPublic = (name: FieldName): boolean => 'help' in FIELDS[name];

export const PUBLIC_STATES = (Object.keys(STATES) as StateName[]).filter(
  (name) => !('isHidden' in STATES[name]),
);
