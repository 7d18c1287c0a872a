import { FAILED } from '../model/facts.ts';
import { LABELLED } from '../index/flags.ts';
import { correct } from './actions/correcting.ts';
import { exportMatches } from './actions/exporting.ts';
import { editQuery, pickFilter, showStats, toggleIssue } from './actions/finding.ts';
import { addReason, judge, openLabelForm, undo } from './actions/labelling.ts';
import { back, jump, nextMatch, showProblems, showThread, showWhy } from './actions/moving.ts';
import {
  changeReviewer,
  markAll,
  restoreLost,
  resume,
  toggleBlind,
  toggleMark,
} from './actions/reviewing.ts';
import { copy, openInPager } from './actions/sharing.ts';
import { TAG_KEYS } from './review.ts';
import type { Session } from './session.ts';
import type { ViewName } from './view.ts';
import { helpView } from './views/help.ts';

export interface Binding {
  keys: readonly string[];
  help: string;
  /** Where it works; everywhere if left out. */
  views?: readonly ViewName[];
  /** Its word in the footer of each view that shows it there. */
  footer?: Partial<Record<ViewName | 'empty', string>>;
  /** Why it cannot run just now. */
  obstacle?: (session: Session) => string | undefined;
  run: (session: Session, key: string) => void;
}

const ENTRIES = ['list', 'detail', 'thread'] as const;
const everywhere = (word: string): Binding['footer'] => ({ list: word, detail: word, thread: word });

const needsEntry: Binding['obstacle'] = ({ card }) => (card ? undefined : 'No entry is selected');
const needsTarget: Binding['obstacle'] = (session) =>
  session.review.marks.size > 0 || session.drawn !== session.selection ? undefined : needsEntry(session);
const needsSight: Binding['obstacle'] = ({ review }) =>
  review.isBlind ? "That would show others' verdicts; press b to leave blind mode" : undefined;

function move(session: Session, by: number): void {
  if (session.view.name === 'list') session.cursor.isSticky = false;
  session.view.move(by);
}

const halfPage = ({ view }: Session): number => Math.ceil(view.page / 2);
const hasFlag = (session: Session, record: number, flag: number): boolean =>
  (session.store.index.records.flags[record]! & flag) !== 0;

function toggleSticky(session: Session): void {
  session.cursor.isSticky = !session.cursor.isSticky;
  session.say(session.cursor.isSticky ? 'Following the newest entry' : 'No longer following');
}

function toggleSecrets(session: Session): void {
  session.cards.isRevealed = !session.cards.isRevealed;
  session.say(session.cards.isRevealed ? 'Secrets are shown' : 'Secrets are masked');
}

/** Every key, by section. Dispatch, the footer, the help screen and `docs/keys.md` all come from this. */
export const KEY_TABLE: Readonly<Record<string, readonly Binding[]>> = {
  Label: [
    {
      keys: ['1'],
      help: 'good: save, and move on',
      views: ENTRIES,
      footer: everywhere('good'),
      obstacle: needsTarget,
      run: (session, key) => judge(session, 'good', key),
    },
    {
      keys: ['2'],
      help: 'bad: save, and move on',
      views: ENTRIES,
      footer: everywhere('bad'),
      obstacle: needsTarget,
      run: (session, key) => judge(session, 'bad', key),
    },
    {
      keys: TAG_KEYS,
      help: 'apply a tag in use',
      views: ENTRIES,
      obstacle: needsTarget,
      run(session, key) {
        const tag = session.review.tags[TAG_KEYS.indexOf(key)];
        if (tag === undefined) session.say(`No tag is on ${key} yet; press l to give one`, 'warn');
        else judge(session, tag, key);
      },
    },
    {
      keys: ['l'],
      help: 'label with a reason; Tab completes',
      views: ENTRIES,
      footer: everywhere('label'),
      obstacle: needsTarget,
      run: openLabelForm,
    },
    { keys: ['r'], help: 'reason for the label just given', views: ENTRIES, run: addReason },
    {
      keys: ['c'],
      help: 'write a better answer in $EDITOR',
      views: ENTRIES,
      obstacle: needsEntry,
      run: correct,
    },
    { keys: ['u'], help: 'undo', views: ENTRIES, footer: everywhere('undo'), run: undo },
    {
      keys: ['space'],
      help: 'mark, to label many at once',
      views: ENTRIES,
      obstacle: needsEntry,
      run: toggleMark,
    },
    { keys: ['*'], help: 'mark all matches', views: ['list'], run: markAll },
  ],
  Move: [
    { keys: ['j', 'down'], help: 'down', footer: { menu: 'down' }, run: (session) => move(session, 1) },
    { keys: ['k', 'up'], help: 'up', footer: { menu: 'up' }, run: (session) => move(session, -1) },
    { keys: ['g', 'home'], help: 'top', run: (session) => move(session, -Infinity) },
    { keys: ['G', 'end'], help: 'bottom', run: (session) => move(session, Infinity) },
    {
      keys: ['ctrl-d', 'ctrl-u'],
      help: 'half a page down, up',
      run: (session, key) => move(session, key === 'ctrl-d' ? halfPage(session) : -halfPage(session)),
    },
    {
      keys: ['pagedown', 'pageup'],
      help: 'a page down, up',
      run: (session, key) => move(session, key === 'pagedown' ? session.view.page : -session.view.page),
    },
    {
      keys: ['enter'],
      help: 'open',
      footer: { thread: 'open', picker: 'choose' },
      run: ({ view }) => view.open?.(),
    },
    {
      keys: ['escape'],
      help: 'back; clear marks, then the query',
      footer: { detail: 'back', thread: 'back', menu: 'back', picker: 'back' },
      run: back,
    },
    {
      keys: ['J', 'K'],
      help: 'next, previous entry',
      views: ENTRIES,
      footer: { detail: 'next' },
      run: (session, key) => jump(session, key === 'J' ? 1 : -1, 'entry'),
    },
    {
      keys: [']', '['],
      help: 'next, previous unlabelled',
      views: ENTRIES,
      run: (session, key) =>
        jump(
          session,
          key === ']' ? 1 : -1,
          'unlabelled entry',
          (record) => !hasFlag(session, record, LABELLED),
        ),
    },
    {
      keys: ['e', 'E'],
      help: 'next, previous failure',
      views: ENTRIES,
      run: (session, key) =>
        jump(session, key === 'e' ? 1 : -1, 'failure', (record) => hasFlag(session, record, FAILED)),
    },
    { keys: ['F'], help: 'stick to the newest entry', views: ['list', 'detail'], run: toggleSticky },
  ],
  Find: [
    { keys: ['/'], help: 'query, as you type', views: ENTRIES, footer: { list: 'search' }, run: editQuery },
    {
      keys: ['f'],
      help: 'filter by kind, issue and so on',
      views: ENTRIES,
      footer: { list: 'filter' },
      run: pickFilter,
    },
    { keys: ['i'], help: 'this issue only, or all again', views: ENTRIES, run: toggleIssue },
    {
      keys: ['n', 'N'],
      help: 'next, previous match in the detail',
      views: ENTRIES,
      obstacle: needsEntry,
      run: (session, key) => nextMatch(session, key === 'n' ? 1 : -1),
    },
    {
      keys: ['t'],
      help: "the issue's or run's thread",
      views: ENTRIES,
      footer: { list: 'thread', detail: 'thread' },
      obstacle: needsEntry,
      run: showThread,
    },
    {
      keys: ['w'],
      help: 'why: the call behind a change',
      views: ENTRIES,
      obstacle: needsEntry,
      run: showWhy,
    },
    { keys: ['s'], help: 'stats for the matches', views: ENTRIES, obstacle: needsSight, run: showStats },
    { keys: ['!'], help: 'problems in the input', views: ENTRIES, run: showProblems },
  ],
  Share: [
    {
      keys: ['y'],
      help: 'copy the id, a field or the entry',
      views: ENTRIES,
      obstacle: needsEntry,
      run: copy,
    },
    { keys: ['o'], help: 'open in $PAGER', views: ENTRIES, obstacle: needsEntry, run: openInPager },
    { keys: ['x'], help: 'export the matches', views: ENTRIES, obstacle: needsSight, run: exportMatches },
    {
      keys: ['v'],
      help: 'raw JSON',
      views: ['list', 'detail'],
      footer: { detail: 'raw' },
      run: (session) => void (session.isRaw = !session.isRaw),
    },
    { keys: ['S'], help: 'reveal or mask secrets', views: ENTRIES, run: toggleSecrets },
  ],
  Session: [
    { keys: ['a'], help: 'change whose name labels carry', views: ENTRIES, run: changeReviewer },
    { keys: ['b'], help: "blind: hide others' verdicts", views: ENTRIES, run: toggleBlind },
    { keys: ['R'], help: 'resume where you stopped', views: ENTRIES, run: resume },
    { keys: ['U'], help: 'restore labels that vanished', views: ENTRIES, run: restoreLost },
    {
      keys: ['d'],
      help: 'open the demo, if the log is empty',
      footer: { empty: 'demo' },
      views: ['list'],
      obstacle: ({ store }) =>
        store.index.rowCount > 0 ? "Quit and run 'auditlens demo' for the demo" : undefined,
      run: ({ host }) => host.leave('demo'),
    },
    {
      keys: ['?'],
      help: 'help',
      views: ENTRIES,
      footer: { ...everywhere('help'), empty: 'help' },
      run: (session) => void session.views.push(helpView(KEY_TABLE)),
    },
    { keys: ['?'], help: '', views: ['menu'], run: back },
    { keys: ['ctrl-l'], help: 'redraw', run: ({ host }) => host.repaint() },
    { keys: ['ctrl-z'], help: 'suspend', run: (session) => session.hold(session.host.suspend) },
    {
      keys: ['q', 'ctrl-c'],
      help: 'quit',
      footer: { list: 'quit', empty: 'quit' },
      run: ({ host }) => host.leave(),
    },
  ],
};

export const BINDINGS = Object.values(KEY_TABLE).flat();

export function bindingFor(key: string, view: ViewName): Binding | undefined {
  return BINDINGS.find(({ keys, views }) => keys.includes(key) && (views?.includes(view) ?? true));
}
