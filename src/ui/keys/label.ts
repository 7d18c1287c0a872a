import { TAG_KEYS, inEntries, type Binding } from './binding.ts';

export const LABEL_KEYS = [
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
] as const satisfies readonly Binding[];
