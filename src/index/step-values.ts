// The readings of `fields.ts` that take more than a line.

import { usualAction } from '../formats/usual-action.ts';
import { kindOf } from '../model/beads-shape.ts';
import { callsIn } from '../model/exchange.ts';
import { is, isFailed, type Step, type ToolCall } from '../model/step.ts';
import { NANODOLLARS, sumOf, type TokenKind } from '../model/tokens.ts';
import { several } from './field-types.ts';
import { shellWrites } from '../formats/writes/shell-writes.ts';
import { scriptMayWrite } from '../model/may-change.ts';
import { commandsRunBy } from '../text/shell.ts';
import { scriptsOf } from '../signals/commands-run.ts';

function toolOf({ body, stored }: Step): string {
  return body.type === 'tool-call' ? body.tool : (stored?.tool_name ?? '');
}

/** An exchange holds its tool calls, instead of each being a step. */
export const toolsOf = (step: Step): string =>
  is(step, 'exchange') ? several([step, ...callsIn(step)].map(toolOf)) : toolOf(step);

export const failedCallsIn = (step: Step): Step[] =>
  is(step, 'exchange') ? callsIn(step).filter(({ status }) => status === 'failed') : [];

export function failedNames(step: Step): string {
  const hasFailed = isFailed(step);
  if (!hasFailed && step.body.type !== 'exchange') return '';
  const own = hasFailed ? [toolOf(step), kindOf(step.body) === 'llm_call' ? (step.model ?? '') : ''] : [];
  return several([...own, ...failedCallsIn(step).map(toolOf)]);
}

export function commandsOf(step: Step): readonly string[] {
  if (is(step, 'exchange')) return callsIn(step).flatMap(commandsOf);
  return is(step, 'tool-call') ? scriptsOf(step) : [];
}

export function pathsOf({ body: { action, input } }: Step<ToolCall>): string {
  if (!action && input === undefined) return '';
  const { reads = [], edits, commands } = action ?? usualAction(input);
  const written = commands.filter(scriptMayWrite).flatMap((script) => shellWrites(commandsRunBy(script)));
  return several([...reads, ...[...edits, ...written].map(({ path }) => path)]);
}

export const tokensOf =
  (kind: TokenKind) =>
  ({ usage }: Step): number | undefined =>
    usage && sumOf(usage, kind);

export function nanodollarsOf({ usage }: Step): number | undefined {
  const cost = usage && sumOf(usage, 'cost');
  return cost && Math.round(cost * NANODOLLARS);
}

/** The whole of a step's usage, where its model and its counts do not tell it. */
export function splitUsage({ usage, model = '' }: Step): string {
  return usage?.some((part, at) => at > 0 || part.model !== model) ? JSON.stringify(usage) : '';
}
