import { VIEW_SCOPES, UNTYPED, type Binding } from './binding.ts';

export const MOVE_KEYS = [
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
    footer: {
      sessions: 'read',
      thread: 'open',
      reader: 'unfold',
      picker: 'choose',
      stats: 'rows',
      groups: 'rows',
    },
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
    footer: { detail: 'back', thread: 'back', menu: 'back', picker: 'back', stats: 'back', groups: 'back' },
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
] as const satisfies readonly Binding[];
