import { kindOf } from '../model/beads-shape.ts';
import { isClose, isReopening, isStart, isUnexplained } from '../model/change.ts';
import { mayChange } from '../model/may-change.ts';
import { SIGNALS } from '../signals/signals.ts';
import { is, isFailed } from '../model/step.ts';
import { several, type Field, type State } from './field-types.ts';
import {
  commandsOf,
  failedCallsIn,
  failedNames,
  nanodollarsOf,
  pathsOf,
  splitUsage,
  tokensOf,
  toolsOf,
} from './step-values.ts';
import { countOf, filesOf, latencyOf, ofSession, sessionCountOf, totalTokens } from './worked-out.ts';
import { causeNamesOf } from '../model/causes.ts';
import { reasonOf } from '../model/step-text.ts';

/** Everything that a query can name. The index, the parser, pickers, help, groups and sorting all come from this. */
export const FIELDS = {
  kind: {
    type: 'keyword',
    isName: true,
    help: 'model calls, tool calls, changes',
    of: ({ body }) => kindOf(body),
  },
  issue: {
    type: 'keyword',
    isName: true,
    help: 'with its children',
    isDotted: true,
    of: ({ issues }) => (issues ? several(issues) : ''),
  },
  is: { type: 'state', help: 'unlabelled, failed, disputed' },
  signal: {
    type: 'keyword',
    help: 'what deserves a look',
    values: [...SIGNALS.keys()],
    at:
      ({ findings }) =>
      (record) =>
        findings.heldBy(record),
    rank: ({ findings, sessions }) => sessions.summed((record) => findings.weightOf(record) || undefined),
  },
  actor: { type: 'keyword', isName: true, help: 'who did it', of: ({ actor = '' }) => actor },
  model: { type: 'keyword', isName: true, help: '', of: ({ model = '' }) => model },
  tool: { type: 'keyword', isName: true, help: '', of: toolsOf },
  verdict: {
    type: 'keyword',
    help: 'the verdict that stands',
    values: ['good', 'bad', 'disputed', 'none'],
    at: (index) => (record) => index.verdictOf(record) ?? 'none',
  },
  label: {
    type: 'keyword',
    help: 'verdicts and tags',
    isOfLabels: true,
    on: 'label',
    of: ({ body }) => body.value,
  },
  reviewer: {
    type: 'keyword',
    isName: true,
    help: 'who labelled it',
    isOfLabels: true,
    on: 'label',
    of: ({ actor = '' }) => actor,
  },
  first: {
    type: 'keyword',
    help: "a reviewer's independent verdict",
    at: (index) => (record) => index.firstVerdictsOf(record),
  },
  scenario: {
    type: 'keyword',
    help: '',
    isNamed: true,
    of: ({ scenario }) => (scenario ? several([scenario.id, scenario.name]) : ''),
  },
  run: { type: 'keyword', isName: true, help: 'a run or a session', of: ({ session = '' }) => session },
  project: {
    type: 'keyword',
    help: "a session's folder",
    isPath: true,
    basis: 'folder',
    at: ofSession('folder'),
  },
  branch: { type: 'keyword', help: "a session's branch", basis: 'checkout', at: ofSession('checkout') },
  file: { type: 'keyword', help: 'that a call read or changed', isPath: true, basis: 'paths', at: filesOf },
  field: {
    type: 'keyword',
    isName: true,
    help: 'what a change was to',
    on: 'change',
    of: ({ body }) => body.field,
  },
  from: { type: 'keyword', help: "a change's old value", on: 'change', of: ({ body }) => body.from },
  to: { type: 'keyword', help: "a change's new value", on: 'change', of: ({ body }) => body.to },
  failed: {
    type: 'keyword',
    isName: true,
    help: 'the tool or model whose call failed',
    of: failedNames,
    rank: countOf('failed'),
  },
  latency: { type: 'number', help: 'such as >5s', unit: 'ms', at: latencyOf },
  tokens: { type: 'number', help: 'such as >=100k', isOfWhole: true, at: totalTokens },
  exit: { type: 'number', help: "a call's exit code", of: ({ exitCode }) => exitCode },
  took: {
    type: 'number',
    help: 'from in_progress to this close',
    unit: 'ms',
    at: (index) => index.timeToClose,
  },
  turns: { type: 'number', help: 'of a session', isOfWhole: true, at: sessionCountOf('asked') },
  calls: { type: 'number', help: 'of a session', isOfWhole: true, at: sessionCountOf('called') },
  prompt: { type: 'text', help: '' },
  response: { type: 'text', help: '' },
  reason: { type: 'text', help: '' },
  command: { type: 'text', help: 'its text, not its output', of: commandsOf },
  alike: { type: 'text', help: 'a group of errors or reasons', isWorkedOut: true, of: causeNamesOf },
  re: { type: 'pattern', help: 'a regular expression' },
  id: { type: 'id', help: '' },
  since: { type: 'time', help: 'such as 2d' },
  until: { type: 'time', help: '' },
  git: { type: 'range', help: 'added by commits, such as main..HEAD' },
  saved: { type: 'saved', help: 'a saved query' },

  turn: { type: 'keyword', isName: true, of: ({ parent = '' }) => parent },
  subagent: { type: 'keyword', isName: true, of: ({ subagent = '' }) => subagent },
  spawned: { type: 'keyword', isName: true, on: 'tool-call', of: ({ body }) => body.spawned ?? '' },
  folder: { type: 'keyword', on: 'session', of: ({ body }) => body.folder ?? '' },
  checkout: { type: 'keyword', on: 'session', of: ({ body }) => body.branch ?? '' },
  paths: { type: 'keyword', on: 'tool-call', of: pathsOf },
  usage: { type: 'keyword', of: splitUsage },
  duration: { type: 'number', of: ({ durationMs }) => (durationMs! >= 0 ? durationMs : undefined) },
  input: { type: 'number', of: tokensOf('input') },
  output: { type: 'number', of: tokensOf('output') },
  cacheRead: { type: 'number', of: tokensOf('cacheRead') },
  cacheWrite: { type: 'number', of: tokensOf('cacheWrite') },
  nanodollars: { type: 'number', of: nanodollarsOf },
} as const satisfies Record<string, Field>;

/** What `is:` takes. There may be any number, since a step's states are kept as one value. */
export const STATES = {
  unlabelled: { at: (index) => (record) => !index.isLabelled(record) },
  labelled: { at: (index) => (record) => index.isLabelled(record) },
  failed: { of: (step) => isFailed(step) || (is(step, 'exchange') && failedCallsIn(step).length > 0) },
  flagged: {
    at:
      ({ findings }) =>
      (record) =>
        findings.heldBy(record) !== '',
  },
  disputed: { at: (index) => (record) => index.verdictOf(record) === 'disputed' },
  orphan: { at: (index) => (record) => index.isOrphan(record) },
  unexplained: { on: 'change', of: ({ body }) => isUnexplained(body) },
  reopened: { on: 'change', of: ({ body }) => isReopening(body) },
  running: { of: ({ status }) => status === 'running' },
  changed: { at: (index) => (record) => index.isChanged(record) },
  subagent: { of: ({ subagent }) => subagent !== undefined },
  undone: { of: ({ isUndone = false }) => isUndone },

  closed: { isHidden: true, on: 'change', of: ({ body }) => isClose(body) },
  reasoned: { isHidden: true, of: (step) => reasonOf(step) !== '' },
  started: { isHidden: true, on: 'change', of: ({ body }) => isStart(body) },
  session: { isHidden: true, of: ({ body }) => body.type === 'session' || body.type === 'run' },
  asked: {
    isHidden: true,
    of: ({ body, subagent }) => (body.type === 'turn' && subagent === undefined) || body.type === 'run',
  },
  changing: { isHidden: true, on: 'tool-call', of: ({ body }) => mayChange(body) },
  called: { isHidden: true, on: 'tool-call', of: ({ session }) => session !== undefined },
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

/** Those that a query may name. The others link steps to each other, or are what the former are worked out from. */
export const isPublic = (name: FieldName): boolean => 'help' in FIELDS[name];

export const PUBLIC_STATES = (Object.keys(STATES) as StateName[]).filter(
  (name) => !('isHidden' in STATES[name]),
);
