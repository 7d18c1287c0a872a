import { ENTRIES, TAG_KEYS, inEntries, type Binding } from './binding.ts';

const REVIEW = [...ENTRIES, 'tags'] as const;

export const LABEL_KEYS = [
  { keys: { 1: 'labelGood' }, help: 'good: save, and move on', footer: inEntries('good') },
  { keys: { 2: 'labelBad' }, help: 'bad: save, and move on', footer: inEntries('bad') },
  {
    keys: Object.fromEntries(TAG_KEYS.map((key) => [key, 'applyTag' as const])),
    help: 'put a tag in use on, or take it off',
  },
  {
    keys: { l: 'askForLabel' },
    help: 'label with a reason; Tab completes',
    footer: { ...inEntries('label'), notes: 'tag' },
    fields: 2,
  },
  {
    keys: { m: 'askForNote' },
    help: 'note, with no verdict',
    footer: { notes: 'note' },
    fields: 1,
  },
  {
    keys: { '=': 'askForRuling' },
    help: 'ruling, which settles a dispute',
    footer: { disputes: 'rule' },
    fields: 1,
  },
  {
    keys: { r: 'askForReason' },
    help: 'reason for the label just given',
    footer: { notes: 'reword' },
    fields: 1,
  },
  { keys: { r: 'renameTag' }, scopes: ['tags'], footer: { tags: 'rename or merge' } },
  { keys: { c: 'correct' }, help: 'write a better answer in $EDITOR' },
  {
    keys: { u: 'undo' },
    help: 'undo',
    scopes: REVIEW,
    footer: { ...inEntries('undo'), reader: undefined, sessions: undefined, disputes: 'undo', tags: 'undo' },
  },
  { keys: { space: 'toggleMark' }, help: 'mark, to label many at once', footer: { notes: 'mark' } },
  { keys: { '*': 'markAll' }, help: 'mark all matches', scopes: ['list', 'notes', 'disputes'] },
  { keys: { W: 'showNotes' }, help: "your notes and reasons, or everyone's", scopes: REVIEW },
  { keys: { '/': 'narrowNotes' }, scopes: ['notes'], footer: { notes: 'narrow' } },
  { keys: { '#': 'showTags' }, help: 'tags: count, rename and merge them', scopes: REVIEW },
  { keys: { P: 'showDisputes' }, help: 'the queue of disputes', scopes: REVIEW },
] as const satisfies readonly Binding[];
