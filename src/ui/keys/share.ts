import { type Binding } from './binding.ts';

export const SHARE_KEYS = [
  { keys: { y: 'copy' }, help: 'copy the id, a field or the entry' },
  { keys: { o: 'openInPager' }, help: 'open in $PAGER' },
  { keys: { x: 'exportMatches' }, help: 'export the matches' },
  { keys: { v: 'toggleRaw' }, help: 'raw JSON', scopes: ['list', 'detail'], footer: { detail: 'raw' } },
  { keys: { S: 'toggleSecrets' }, help: 'reveal or mask secrets' },
] as const satisfies readonly Binding[];
