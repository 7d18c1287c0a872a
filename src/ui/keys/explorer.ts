import {
  ENTRIES,
  INTERRUPT_KEY,
  UNTYPED,
  EVERYWHERE,
  VIEW_SCOPES,
  inEntries,
  type Binding,
} from './binding.ts';

export const EXPLORER_KEYS = [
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
  {
    keys: { '?': 'showHelp' },
    help: 'help; type to find an action',
    scopes: [...ENTRIES, 'tags', 'stats', 'groups'],
    footer: {
      ...inEntries('help'),
      empty: 'help',
      notes: 'help',
      disputes: 'help',
      tags: 'help',
      stats: 'help',
    },
  },
  { keys: { '?': 'back' }, scopes: ['menu'] },
  { keys: { M: 'toggleMouse' }, help: 'mouse: click rows, or select text' },
  { keys: { click: 'click' }, scopes: VIEW_SCOPES },
  { keys: { 'ctrl-l': 'repaint' }, help: 'redraw', scopes: EVERYWHERE },
  { keys: { 'ctrl-z': 'suspend' }, help: 'suspend', scopes: EVERYWHERE },
  {
    keys: { q: 'quit', [INTERRUPT_KEY]: 'quit' },
    help: 'quit',
    scopes: UNTYPED,
    footer: { list: 'quit', sessions: 'quit', empty: 'quit' },
  },
] as const satisfies readonly Binding[];
