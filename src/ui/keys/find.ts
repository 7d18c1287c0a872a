import { OUTSIDE_READER, type Binding } from './binding.ts';

export const FIND_KEYS = [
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
] as const satisfies readonly Binding[];
