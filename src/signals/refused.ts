import type { Signal } from './signal.ts';

export const refused: Signal = {
  help: 'the person or a policy refused the call',
  weight: 3,
  on: 'tool-call',
  of: ({ status, body }) => (status === 'refused' ? `the ${body.tool} call was refused` : undefined),
};
