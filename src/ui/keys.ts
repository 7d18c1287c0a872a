export const VIEW_SCOPES = ['list', 'detail', 'thread', 'reader', 'menu', 'picker'] as const;
/** `heldField`: text that is typed ahead while a question waits for its answer. */
export const PROMPT_SCOPES = ['field', 'question', 'heldField'] as const;

export type ViewScope = (typeof VIEW_SCOPES)[number];
export type PromptScope = (typeof PROMPT_SCOPES)[number];
export type Scope = ViewScope | PromptScope;

export interface Binding<Action extends string = ActionName> {
  /** Each key, and the action that it runs. */
  keys: Readonly<Record<string, Action>>;
  /** Without this it is listed nowhere. */
  help?: string;
  /** Where it works; in the list, a detail, a thread and the reader if left out. */
  scopes?: readonly Scope[];
  /** Its word in the footer of each scope that shows it there. The list has three: also when `empty`, and of `sessions`. */
  footer?: Partial<Record<Scope | 'empty' | 'sessions', string>>;
  /** How many lines of text it asks for. */
  fields?: number;
}

export const TAG_KEYS = ['3', '4', '5', '6', '7', '8', '9'];
/** Acts at once, whatever is open or under way. */
export const INTERRUPT_KEY = 'ctrl-c';

const ENTRIES = ['list', 'detail', 'thread', 'reader'] as const;
const READER = ['reader'] as const;
const OUTSIDE_READER = ['list', 'detail', 'thread'] as const;
/** In a picker, letters and the editing keys are typed. */
const UNTYPED = [...ENTRIES, 'menu'] as const;
const EVERYWHERE = [...VIEW_SCOPES, ...PROMPT_SCOPES];

const inEntries = (word: string): Binding<string>['footer'] => ({
  list: word,
  sessions: word,
  detail: word,
  thread: word,
  reader: word,
});

const TABLE = {
  Label: [
    { keys: { 1: 'labelGood' }, help: 'good: save, and move on', footer: inEntries('good') },
    { keys: { 2: 'labelBad' }, help: 'bad: save, and move on', footer: inEntries('bad') },
    {
      keys: Object.fromEntries(TAG_KEYS.map((key) => [key, 'applyTag' as const])),
      help: 'apply a tag in use',
    },
    {
      keys: { l: 'askForLabel' },
      help: 'label with a reason; Tab completes',
      footer: inEntries('label'),
      fields: 2,
    },
    { keys: { r: 'askForReason' }, help: 'reason for the label just given', fields: 1 },
    { keys: { c: 'correct' }, help: 'write a better answer in $EDITOR' },
    {
      keys: { u: 'undo' },
      help: 'undo',
      footer: { ...inEntries('undo'), reader: undefined, sessions: undefined },
    },
    { keys: { space: 'toggleMark' }, help: 'mark, to label many at once' },
    { keys: { '*': 'markAll' }, help: 'mark all matches', scopes: ['list'] },
  ],
  Move: [
    { keys: { j: 'down', down: 'down' }, help: 'down', scopes: UNTYPED, footer: { menu: 'down' } },
    { keys: { k: 'up', up: 'up' }, help: 'up', scopes: UNTYPED, footer: { menu: 'up' } },
    { keys: { g: 'top', home: 'top' }, help: 'top', scopes: UNTYPED },
    { keys: { G: 'bottom', end: 'bottom' }, help: 'bottom', scopes: UNTYPED },
    {
      keys: { 'ctrl-d': 'halfPageDown', 'ctrl-u': 'halfPageUp' },
      help: 'half a page down, up',
      scopes: UNTYPED,
    },
    { keys: { pagedown: 'pageDown', pageup: 'pageUp' }, help: 'a page down, up', scopes: VIEW_SCOPES },
    {
      keys: { enter: 'open' },
      help: 'open; in a session, unfold or fold',
      scopes: VIEW_SCOPES,
      footer: { sessions: 'read', thread: 'open', reader: 'unfold', picker: 'choose' },
    },
    { keys: { D: 'showDetail' }, help: "a step's details, a session's summary", scopes: ['list', 'reader'] },
    {
      keys: { tab: 'switchUnit' },
      help: 'sessions or entries',
      scopes: ['list'],
      footer: { sessions: 'entries' },
    },
    {
      keys: { escape: 'back' },
      help: 'back; clear marks, then the query',
      scopes: VIEW_SCOPES,
      footer: { detail: 'back', thread: 'back', menu: 'back', picker: 'back' },
    },
    {
      keys: { J: 'nextEntry', K: 'previousEntry' },
      help: 'next, previous entry',
      footer: { detail: 'next' },
    },
    { keys: { ']': 'nextUnlabelled', '[': 'previousUnlabelled' }, help: 'next, previous unlabelled' },
    {
      keys: { e: 'nextFailure', E: 'previousFailure' },
      help: 'next, previous failure',
      footer: { reader: 'failure' },
    },
    { keys: { '>': 'nextSignal', '<': 'previousSignal' }, help: 'next, previous signal' },
    { keys: { F: 'toggleSticky' }, help: 'stick to the newest entry', scopes: ['list', 'detail'] },
  ],
  Find: [
    {
      keys: { '/': 'editQuery' },
      help: 'query, as you type',
      scopes: OUTSIDE_READER,
      footer: { list: 'search', sessions: 'search' },
      fields: 1,
    },
    { keys: { f: 'pickFilter' }, help: 'filter by kind, issue and so on', footer: { list: 'filter' } },
    { keys: { i: 'toggleIssue' }, help: 'this issue only, or all again' },
    { keys: { n: 'nextMatch', N: 'previousMatch' }, help: 'next, previous match in the text' },
    {
      keys: { t: 'showThread' },
      help: "the issue's thread, or the session",
      footer: { list: 'thread', detail: 'thread' },
    },
    { keys: { w: 'showWhy' }, help: 'why: the call behind a change' },
    { keys: { s: 'showStats' }, help: 'stats for the matches' },
    { keys: { '!': 'showProblems' }, help: 'problems in the input' },
  ],
  'In a session': [
    {
      keys: { '}': 'nextTurn', '{': 'previousTurn' },
      help: 'next, previous turn',
      scopes: READER,
      footer: { reader: 'turn' },
    },
    { keys: { right: 'unfold', left: 'fold' }, help: 'unfold, fold', scopes: READER },
    {
      keys: { z: 'nextLevel' },
      help: 'calls: folded, brief or in full',
      scopes: READER,
      footer: { reader: 'calls' },
    },
    { keys: { T: 'toggleThinking' }, help: 'show or hide thinking', scopes: READER },
    {
      keys: { '/': 'searchSession' },
      help: 'find in it, with any query',
      scopes: READER,
      footer: { reader: 'find' },
      fields: 1,
    },
    { keys: { L: 'askForSessionLabel' }, help: 'label the whole session', scopes: READER, fields: 2 },
    { keys: { F: 'followSession' }, help: 'stick to its end as it grows', scopes: READER },
  ],
  Share: [
    { keys: { y: 'copy' }, help: 'copy the id, a field or the entry' },
    { keys: { o: 'openInPager' }, help: 'open in $PAGER' },
    { keys: { x: 'exportMatches' }, help: 'export the matches' },
    { keys: { v: 'toggleRaw' }, help: 'raw JSON', scopes: ['list', 'detail'], footer: { detail: 'raw' } },
    { keys: { S: 'toggleSecrets' }, help: 'reveal or mask secrets' },
  ],
  Explorer: [
    { keys: { a: 'changeReviewer' }, help: 'change whose name labels carry', fields: 1 },
    { keys: { b: 'toggleBlind' }, help: "blind: hide others' verdicts" },
    { keys: { R: 'resume' }, help: 'resume where you stopped' },
    { keys: { U: 'restoreLost' }, help: 'restore labels that vanished' },
    {
      keys: { T: 'openTranscripts' },
      help: 'open transcripts, if the log is empty',
      scopes: ['list'],
      footer: { empty: 'transcripts' },
    },
    {
      keys: { d: 'openDemo' },
      help: 'open the demo, if the log is empty',
      scopes: ['list'],
      footer: { empty: 'demo' },
    },
    { keys: { '?': 'showHelp' }, help: 'help', footer: { ...inEntries('help'), empty: 'help' } },
    { keys: { '?': 'back' }, scopes: ['menu'] },
    { keys: { 'ctrl-l': 'repaint' }, help: 'redraw', scopes: EVERYWHERE },
    { keys: { 'ctrl-z': 'suspend' }, help: 'suspend', scopes: EVERYWHERE },
    {
      keys: { q: 'quit', [INTERRUPT_KEY]: 'quit' },
      help: 'quit',
      scopes: UNTYPED,
      footer: { list: 'quit', sessions: 'quit', empty: 'quit' },
    },
  ],
  'In a prompt or a picker': [
    {
      keys: { enter: 'submit' },
      help: 'accept',
      scopes: PROMPT_SCOPES,
      footer: { heldField: 'ends the text that you are typing; then answer' },
    },
    { keys: { y: 'agree', Y: 'agree' }, help: 'answer yes', scopes: ['question'] },
    {
      keys: { n: 'cancel', N: 'cancel' },
      help: 'answer no',
      scopes: ['question'],
      footer: { question: 'cancel' },
    },
    {
      keys: { escape: 'cancel' },
      help: 'cancel',
      scopes: PROMPT_SCOPES,
      footer: { field: 'cancel', heldField: 'cancel' },
    },
    { keys: { tab: 'complete' }, help: 'complete a label or a name', scopes: ['field'] },
    { keys: { down: 'down', 'ctrl-n': 'down', tab: 'down' }, help: 'next choice', scopes: ['picker'] },
    { keys: { up: 'up', 'ctrl-p': 'up' }, help: 'previous choice', scopes: ['picker'] },
    { keys: { paste: 'ignorePaste' }, scopes: UNTYPED },
  ],
} as const satisfies Record<string, readonly Binding<string>[]>;

type ActionsOf<Row> = Row extends Binding<infer Action> ? Action : never;

/** `type` takes the keys that the table leaves to a text field. */
export type ActionName = ActionsOf<(typeof TABLE)[keyof typeof TABLE][number]> | 'type';

/** Every key, by section. Dispatch, the footer, the help screen and `docs/keys.md` all come from this. */
export const KEY_TABLE: Readonly<Record<string, readonly Binding[]>> = TABLE;
export const BINDINGS = Object.values(KEY_TABLE).flat();

export const worksIn = ({ scopes = ENTRIES }: Binding, scope: Scope): boolean => scopes.includes(scope);

export function bindingFor(key: string, scope: Scope): Binding | undefined {
  return BINDINGS.find((binding) => Object.hasOwn(binding.keys, key) && worksIn(binding, scope));
}

const NAMES: Record<string, string> = { escape: 'Esc', pagedown: 'PgDn', pageup: 'PgUp', down: '↓', up: '↑' };

/** A binding's keys as the user knows them. */
export function keyNames(binding: Binding): string[] {
  const names = Object.keys(binding.keys).map(
    (key) => NAMES[key] ?? (key.length === 1 ? key : key[0]!.toUpperCase() + key.slice(1)),
  );
  return names.length > 4 ? [`${names[0]}…${names.at(-1)}`] : names;
}
