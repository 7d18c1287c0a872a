import type { Binding } from './binding.ts';

const LIST = ['list'] as const;
const SPLIT = ['list', 'notes', 'disputes'] as const;

export const LIST_KEYS = [
  {
    keys: { right: 'nextTab', left: 'previousTab' },
    help: 'next, previous tab',
    scopes: LIST,
    footer: { list: 'tabs', sessions: 'tabs' },
  },
  { keys: { 'shift-tab': 'previousTab' }, help: 'previous tab', scopes: LIST },
  {
    keys: { O: 'pickOrder' },
    help: 'sort; the same again reverses',
    scopes: LIST,
    footer: { list: 'sort', sessions: 'sort' },
  },
  { keys: { z: 'toggleFold' }, help: 'fold or unfold identical closes', scopes: LIST },
  { keys: { '+': 'growList', '-': 'shrinkList' }, help: 'more, less room for the rows', scopes: SPLIT },
  { keys: { p: 'togglePreview' }, help: 'hide or show the detail', scopes: SPLIT },
] as const satisfies readonly Binding[];
