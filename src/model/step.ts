import type { JsonObject } from '../text/json.ts';
import type { Entry } from './entry.ts';

/** One thing that an agent or a reviewer did, whichever format recorded it. It says nothing of how it looks. */
export interface Step<Kind extends Body = Body> {
  /** Stays the same across reopening and growth, since labels name it. */
  id: string;
  /** Other ids by which labels may name it. */
  formerIds?: string[];
  format: string;
  /** In UTC, or as it was stored if it is no time. */
  at?: string;
  actor?: string;
  model?: string;
  issues?: string[];
  scenario?: { id: string; name: string };
  /** The conversation or run that it belongs to. */
  session?: string;
  /** The subagent of that session that did it. */
  subagent?: string;
  /** The turn that it belongs to. */
  parent?: string;
  /** What a person or an application asked. */
  prompt?: string;
  response?: string;
  /**
   * In the source's own word. `failed`, `error`, `running`, `interrupted` and `refused` have a meaning,
   * and so has `requested`: a call whose result is no part of the record.
   */
  status?: string;
  error?: string;
  exitCode?: number;
  durationMs?: number;
  /** By model. Where a step holds others, as a run does, only the innermost have any. */
  usage?: Usage[];
  /** The person rewound the conversation to before it. */
  isUndone?: boolean;
  body: Kind;
  /** What else the source records. It is shown and searched, and nothing depends on it. */
  details?: JsonObject;
  /** The Beads line that it was read from, if it was. */
  stored?: Entry;
  /** It was read from an export, and gives way to the step that was exported. */
  copy?: Copy;
}

/** What an export says of a step that cannot be told from the copy, which may have lost its secrets or its calls. */
export interface Copy {
  /** As it stands in the export. */
  row: Entry;
  /** The ids of the labels that were given for this content, and for other content. */
  current: string[];
  outdated: string[];
  digest?: number;
}

/** Tokens. The four counts never overlap, whatever the source's own convention. */
export interface Usage {
  model: string;
  input: number;
  output: number;
  /** Undefined where the source does not record it. */
  cacheRead?: number;
  cacheWrite?: number;
  /** In US dollars, where the source records it. */
  cost?: number;
}

/** Something said or done in a conversation that is no prompt, call or answer. */
export interface Aside {
  kind:
    | 'thinking'
    /** What the agent said on the way, or a person while it worked. */
    | 'remark'
    | 'prompt'
    /** What a machine put in: news of a task, a subagent's report, a hook's feedback, anything else. */
    | 'notification'
    | 'report'
    | 'hook'
    | 'context'
    /** A command that the person ran, and what it printed. */
    | 'command'
    | 'output'
    /** What stands for the conversation after a compaction. */
    | 'summary'
    | 'link';
  text: string;
  /** The subagent that a report comes from. */
  from?: string;
}

export type Body =
  Session | Turn | ModelCall | ToolCall | Retrieval | Exchange | Run | Change | Label | Other;

/** A conversation as a whole. It can be labelled, but is no row. Its `prompt` is its first. */
export interface Session {
  type: 'session';
  /** The agent's own. */
  title?: string;
  folder?: string;
  branch?: string;
}

/** A tool that a model was offered. */
export interface ToolSpec {
  name: string;
  description?: string;
  /** A JSON Schema of its input. */
  parameters?: unknown;
}

/** What a model was given before any prompt. Each holds for an agent's later turns too, until one gives another. */
export interface Setup {
  system?: string;
  tools?: ToolSpec[];
}

/** A prompt, and all that the agent did about it up to its answer. */
export interface Turn extends Setup {
  type: 'turn';
  /** A subagent's instructions, in place of a prompt. */
  task?: string;
  /** What started a turn that nobody typed. */
  trigger?: string;
  /** What the agent said between its last call and its answer. */
  remark?: string;
  /** Its last words came before a call, so they are a remark on the way and not a conclusion. */
  isUnfinished?: boolean;
  callCount?: number;
  failedCallCount?: number;
  replyCount?: number;
  folder?: string;
  branch?: string;
  /** The session's, on its first turn. */
  title?: string;
  /** What came before or with the prompt, between the last call and the answer, and after the answer. */
  opening?: Aside[];
  asides?: Aside[];
  closing?: Aside[];
  followsCompaction?: boolean;
  endsCompacted?: boolean;
  /** Its setup is what its agent gives every session, and so is not searched. */
  hasStockSetup?: boolean;
  /** Another reply to its prompt, to which its own was preferred. */
  rejected?: HeldTurn;
  /** Its source gives it as what led up to a later turn, and not as an answer to learn. */
  isContext?: boolean;
}

/** A call that is no step of its own. */
export type HeldCall = Pick<ToolCall, 'tool' | 'input' | 'output' | 'remark' | 'batch' | 'sent'> &
  Pick<Step, 'status' | 'error'>;

/** A turn that is no step of its own. */
export interface HeldTurn {
  prompt?: string;
  calls?: HeldCall[];
  response?: string;
}

export interface Retry {
  error?: unknown;
  action?: unknown;
}

/** One request to a model. */
export interface ModelCall {
  type: 'model-call';
  proposedCalls?: number;
  retries?: Retry[];
}

/** A change to a file: some text for another, or a patch. */
export type Edit = { path: string } & ({ before?: string; after: string } | { patch: string });

/** What a call does, where its format knows its tools. */
export interface Action {
  commands: string[];
  edits: Edit[];
  /** The files that it reads. */
  reads?: string[];
  /** What it asks the person. Their answer is its output. */
  questions?: { text: string; choices: string[] }[];
  /** The rest of its input. */
  options?: JsonObject;
}

export interface ToolCall {
  type: 'tool-call';
  tool: string;
  input?: unknown;
  output?: unknown;
  action?: Action;
  /** Its place among its turn's calls, from 1. */
  ordinal?: number;
  /** The ordinal of the first call of the same message, where several were made at once. */
  batch?: number;
  /** What came between the call before and this one, other than `remark`. */
  asides?: Aside[];
  /** What the agent said just before it. */
  remark?: string;
  /** The command of an earlier call that this one waits for. */
  continues?: string;
  /** The subagent that it started. */
  spawned?: string;
  /** How many commands of a script failed while the script went on. */
  failedCommands?: number;
  policy?: string;
  retries?: Retry[];
  followsCompaction?: boolean;
  /** Its id and the text of its input as the model wrote them, for a dataset to give back. */
  sent?: { id?: string; input?: string };
}

/** A search for text to put before a model. Its `prompt` is the query. */
export interface Retrieval {
  type: 'retrieval';
  /** `chunksIn` reads them. */
  chunks: unknown;
}

/** A whole exchange with an application, which holds its calls instead of each being a step. */
export interface Exchange {
  type: 'exchange';
  /** Its number in its table. */
  key?: string;
  /** Lists as the application stored them; `callsIn` and `chunksIn` read them. */
  calls?: unknown;
  chunks?: unknown;
  structuredOutput?: unknown;
  rawOutput?: unknown;
}

export interface Allowance {
  /** Undefined where it is unknown. */
  used?: number;
  limit?: number;
}

/** An agent's whole run, whose calls are steps of their own. */
export interface Run extends Setup {
  type: 'run';
  /** Why this is not the whole run. */
  incomplete?: string;
  budget?: Record<'modelCalls' | 'toolCalls' | 'tokens' | 'microDollars' | 'ms', Allowance>;
  activities: { name: string; status: string; durationMs?: number }[];
  artifacts: { path: string; bytes: string; sha256: string }[];
  errorDetails?: JsonObject;
  /** What produced it, by name. Null where that was not recorded. */
  provenance: Record<string, string | null>;
  /** The conversation that it goes on with: the turns before its prompt, and the calls already made for that. */
  earlier?: HeldTurn[];
  resumed?: HeldCall[];
}

/** A change to a field of an issue. */
export interface Change {
  type: 'change';
  field: string;
  from: string;
  to: string;
  reason: string;
}

export interface Label {
  type: 'label';
  /** The id of what it labels. */
  target: string;
  value: string;
  reason: string;
  correction: string;
  supersedes: string;
  /** It was given to a turn that had no answer yet. */
  wasUnfinished: boolean;
  /** Its reason is all that it says: it is no verdict and no tag. */
  isNote: boolean;
  /** A verdict that overrules those that differ. */
  isRuling: boolean;
  /** It changed or withdrew a verdict on an entry that had shown as disputed. */
  followsDispute: boolean;
}

/** An entry of a kind that has no meaning here. */
export interface Other {
  type: 'other';
  kind: string;
  /** Where it has them under one of the names that logs usually use. */
  level?: string;
  message?: string;
}

export type StepOf<Type extends Body['type']> = Step<Extract<Body, { type: Type }>>;

export const is = <Type extends Body['type']>(step: Step, type: Type): step is StepOf<Type> =>
  step.body.type === type;

export function isFailed({ error, exitCode, status }: Pick<Step, 'error' | 'exitCode' | 'status'>): boolean {
  return Boolean(error) || Boolean(exitCode) || status === 'failed' || status === 'error';
}

/** Whether it has a response that concludes it. */
export const isAnswered = ({ response, body }: Step): boolean =>
  Boolean(response) && !(body.type === 'turn' && body.isUnfinished);
