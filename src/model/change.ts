import type { Body } from './step.ts';

/** In any case, as a query takes it. */
const isWord = (text: string, word: string): boolean => text === word || text.toLowerCase() === word;

export const isClose = (body: Body): boolean =>
  body.type === 'change' && isWord(body.field, 'status') && isWord(body.to, 'closed');

export const isStart = (body: Body): boolean =>
  body.type === 'change' && isWord(body.field, 'status') && isWord(body.to, 'in_progress');

export const isReopening = (body: Body): boolean =>
  body.type === 'change' &&
  isWord(body.field, 'status') &&
  isWord(body.from, 'closed') &&
  !isWord(body.to, 'closed');

/** bd gives the reason `Closed` when it is given none. */
export const saysNothing = (reason: string): boolean => /^[ \t\r\n]*(closed)?[ \t\r\n]*$/i.test(reason);

export const isUnexplained = (body: Body): boolean =>
  body.type === 'change' && isClose(body) && saysNothing(body.reason);
