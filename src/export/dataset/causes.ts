/** Why something is in no example. Each reads after a count. */
export const CAUSES = {
  unjudged: 'with no verdict',
  retracted: 'retracted',
  disputed: 'disputed',
  ambiguous: 'with an ambiguous id',
  changed: 'changed since it was judged (is:changed)',
  notAnswer: 'with a verdict on a tool call or a change',
  noPrompt: 'with no prompt',
  noAnswer: 'with no answer',
  unfinished: 'unfinished',
  context: 'given only as context for a later turn',
  undone: 'undone (is:undone)',
  badSession: 'in a bad session, with no verdict of their own',
  uncorrected: 'bad with no correction',
  idleCorrection: 'with a correction that changes nothing',
  contradicted: 'judged both good and bad',
  duplicate: 'duplicate',
  unpaired: 'unpaired',
  otherCalls: 'with different tool calls',
} as const;

export type Cause = keyof typeof CAUSES;

export type LeaveOut = (cause: Cause, count?: number) => void;
