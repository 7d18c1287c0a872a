import type { Signal } from './signal.ts';

export const interrupted: Signal = {
  help: 'the person stopped the turn',
  weight: 3,
  on: 'turn',
  of: ({ status }) => (status === 'interrupted' ? 'the person stopped this turn' : undefined),
};
