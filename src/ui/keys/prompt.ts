import { PROMPT_SCOPES, UNTYPED, type Binding } from './binding.ts';

export const PROMPT_KEYS = [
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
  {
    keys: { tab: 'complete', 'shift-tab': 'completeBack' },
    help: 'complete a term, label or name',
    scopes: ['field'],
  },
  { keys: { down: 'down', 'ctrl-n': 'down', tab: 'down' }, help: 'next choice', scopes: ['picker'] },
  { keys: { up: 'up', 'ctrl-p': 'up' }, help: 'previous choice', scopes: ['picker'] },
  { keys: { paste: 'ignorePaste' }, scopes: UNTYPED },
] as const satisfies readonly Binding[];
