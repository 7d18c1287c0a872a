import { ENTRIES, OUTSIDE_READER, type Binding } from './binding.ts';

export const FIND_KEYS = [
  {
    keys: { '/': 'editQuery' },
    help: 'query, as you type',
    scopes: OUTSIDE_READER,
    footer: { list: 'search', sessions: 'search' },
    fields: 1,
  },
  { keys: { f: 'pickFilter' }, help: 'filter by kind, issue and so on', footer: { list: 'filter' } },
  { keys: { Q: 'pickSavedQuery' }, help: 'saved queries: use, save, delete' },
  { keys: { i: 'toggleIssue' }, help: 'this issue only, or all again' },
  { keys: { n: 'nextMatch', N: 'previousMatch' }, help: 'next, previous match in the text' },
  {
    keys: { t: 'showThread' },
    help: "the issue's thread, or the session",
    footer: { list: 'thread', detail: 'thread' },
  },
  { keys: { w: 'showWhy' }, help: 'why: the call or session behind a change' },
  { keys: { C: 'showCommit' }, help: 'the cited commit, in $PAGER' },
  { keys: { s: 'showStats' }, help: 'stats for the matches' },
  {
    keys: { left: 'left', right: 'right', h: 'left', l: 'right' },
    help: 'in stats: another column or bar',
    scopes: ['stats'],
    footer: { stats: 'across' },
  },
  {
    keys: { B: 'groupBy' },
    help: 'group the matches by a field',
    scopes: [...ENTRIES, 'stats', 'groups'],
    footer: { stats: 'group by', groups: 'field' },
  },
  { keys: { '!': 'showProblems' }, help: 'problems in the input' },
] as const satisfies readonly Binding[];

const GROUPS = ['groups'] as const;

export const GROUP_KEYS = [
  {
    keys: { '+': 'groupFurther', '-': 'groupLess' },
    help: 'add, drop a second field',
    scopes: GROUPS,
    footer: { groups: 'second field' },
  },
  { keys: { O: 'orderGroups' }, help: 'sort by a figure', scopes: GROUPS, footer: { groups: 'sort' } },
  { keys: { r: 'reverseGroups' }, help: 'reverse the order', scopes: GROUPS, footer: { groups: 'reverse' } },
  {
    keys: { c: 'comparePeriods' },
    help: 'compare with the period before',
    scopes: GROUPS,
    footer: { groups: 'compare' },
  },
] as const satisfies readonly Binding[];
