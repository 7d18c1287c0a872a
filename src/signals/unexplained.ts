import { isUnexplained } from '../model/change.ts';
import type { Signal } from './signal.ts';

export const unexplained: Signal = {
  help: 'a close with no reason',
  weight: 1,
  on: 'change',
  of: ({ body }) => (isUnexplained(body) ? 'closed with no reason' : undefined),
};
