export const VIEW_SCOPES = [
  'list',
  'detail',
  'thread',
  'reader',
  'notes',
  'disputes',
  'tags',
  'menu',
  'picker',
  'stats',
  'groups',
] as const;
/** `heldField`: text that is typed ahead while a question waits for its answer. */
export const PROMPT_SCOPES = ['field', 'question', 'heldField'] as const;

export type ViewScope = (typeof VIEW_SCOPES)[number];
export type PromptScope = (typeof PROMPT_SCOPES)[number];
export type Scope = ViewScope | PromptScope;

export interface Binding<Action extends string = string> {
  /** Each key, and the action that it runs. */
  keys: Readonly<Record<string, Action>>;
  /** Without this it is listed nowhere. */
  help?: string;
  /** Where it works; in every view of entries if left out. */
  scopes?: readonly Scope[];
  /** Its word in the footer of each scope that shows it there. The list has three: also when `empty`, and of `sessions`. */
  footer?: Partial<Record<Scope | 'empty' | 'sessions', string>>;
  /** How many lines of text it asks for. */
  fields?: number;
}

export const TAG_KEYS = ['3', '4', '5', '6', '7', '8', '9'];
/** Acts at once, whatever is open or under way. */
export const INTERRUPT_KEY = 'ctrl-c';

export const ENTRIES = ['list', 'detail', 'thread', 'reader', 'notes', 'disputes'] as const;
export const READER = ['reader'] as const;
export const OUTSIDE_READER = ['list', 'detail', 'thread'] as const;
/** In a picker, letters and the editing keys are typed. */
export const UNTYPED = [...ENTRIES, 'tags', 'menu', 'stats', 'groups'] as const;
export const EVERYWHERE = [...VIEW_SCOPES, ...PROMPT_SCOPES];

export const inEntries = (word: string): Binding['footer'] => ({
  list: word,
  sessions: word,
  detail: word,
  thread: word,
  reader: word,
});
