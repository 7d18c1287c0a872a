import { READER, type Binding } from './binding.ts';

export const SESSION_KEYS = [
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
] as const satisfies readonly Binding[];
