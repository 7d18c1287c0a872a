import type { Aside, Session, Step, ToolCall, Turn } from '../../model/step.ts';
import type { Quote, Quoted } from './quote.ts';

type Drafted = Turn | ToolCall | Session;
type Texts = 'prompt' | 'response' | 'error' | 'body';

/** A step while it is being read. */
export interface Draft<Kind extends Drafted = Drafted> {
  step: Omit<Step<Kind>, Texts> & Quoted<Pick<Step<Kind>, Texts>>;
  /** Its place among the steps of its file. */
  position: number;
  /** It is unlikely to change again. */
  isSettled: boolean;
  /** What it has in common with its copies in forks of the session, where their ids may differ. */
  likeness?: string;
}

export interface DraftAside extends Omit<Aside, 'text'> {
  text: Quote;
}

export interface DraftSetup {
  system?: Quote;
  tools?: Quote<unknown>;
}

/** Where and when something stands in a transcript. `key` never changes as the file grows, so ids are made from it. */
export interface Moment {
  key: string;
  time: string | undefined;
  /** That of a turn which starts here. */
  likeness?: string;
  /** It was copied from the session that this one is a fork of. */
  isInherited?: boolean;
}

/** Who speaks, and where they work. */
export interface Identity {
  sessionId: string;
  /** Set for a subagent. */
  agentId?: string;
  folder?: string;
  branch?: string;
}

const blank = <Whole>(...members: (keyof Whole)[]): object =>
  Object.fromEntries(members.map((member) => [member, undefined]));

const BLANK_STEP = blank<Step>(
  'id',
  'format',
  'at',
  'actor',
  'session',
  'subagent',
  'body',
  'formerIds',
  'model',
  'issues',
  'parent',
  'prompt',
  'response',
  'status',
  'error',
  'exitCode',
  'durationMs',
  'usage',
  'isUndone',
);
const BLANK_BODIES = {
  turn: blank<Turn>(
    'type',
    'folder',
    'branch',
    'title',
    'task',
    'trigger',
    'opening',
    'asides',
    'remark',
    'closing',
    'isUnfinished',
    'callCount',
    'failedCallCount',
    'replyCount',
    'followsCompaction',
    'endsCompacted',
    'system',
    'tools',
    'hasStockSetup',
  ),
  'tool-call': blank<ToolCall>(
    'type',
    'tool',
    'asides',
    'remark',
    'continues',
    'input',
    'output',
    'action',
    'ordinal',
    'batch',
    'spawned',
    'failedCommands',
    'followsCompaction',
  ),
  session: blank<Session>('type', 'title', 'folder', 'branch'),
};

/** The steps of one file, as far as they are new or have changed. */
export class Drafts {
  readonly #format: string;
  readonly #changed = new Set<Draft>();
  #count = 0;

  constructor(format: string) {
    this.#format = format;
  }

  /** Every member that a reader may set is there from the start, since objects of one shape are much quicker. */
  create<Kind extends Drafted>(
    { id, at }: Pick<Step, 'id' | 'at'>,
    { sessionId, agentId }: Identity,
    body: Draft<Kind>['step']['body'],
  ): Draft<Kind> {
    // A spread with nothing beside it is several times quicker than any other.
    const step = { ...BLANK_STEP } as Step;
    step.id = id;
    step.at = at;
    step.format = step.actor = this.#format;
    step.session = sessionId;
    step.subagent = agentId || undefined;
    step.body = Object.assign({ ...BLANK_BODIES[(body as Drafted).type] }, body as Drafted);
    const draft = {
      step,
      position: this.#count++,
      isSettled: false,
      likeness: undefined,
    } as unknown as Draft<Kind>;
    this.#changed.add(draft as Draft);
    return draft;
  }

  /** Gives a draft's step, to be changed. */
  edit<Changed extends Draft>(draft: Changed): Changed['step'] {
    this.#changed.add(draft);
    return draft.step;
  }

  /** Those that changed since they were last taken. */
  take(which: 'all' | 'settled'): Draft[] {
    const drafts = [...this.#changed].filter(({ isSettled }) => isSettled || which === 'all');
    for (const draft of drafts) this.#changed.delete(draft);
    return drafts.toSorted((left, right) => left.position - right.position);
  }
}
