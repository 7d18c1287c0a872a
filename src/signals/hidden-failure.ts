import { isFailed, type Step, type ToolCall } from '../model/step.ts';
import { failuresIn } from '../text/output/failure-lines.ts';
import { commandsRunBy } from '../text/shell.ts';
import { scriptsOf } from './commands-run.ts';
import { quotation } from './quotation.ts';
import { isRunner, RUNNER_CLUE } from './runners.ts';
import type { Signal } from './signal.ts';

const UNFINISHED = /^(?:running|continued|no result|unknown|refused|interrupted)$/;

const hasSucceeded = (step: Step): boolean => !isFailed(step) && !UNFINISHED.test(step.status ?? '');

function evidenceOf(step: Step<ToolCall>): string | undefined {
  const { output, continues } = step.body;
  if (typeof output !== 'string' || !hasSucceeded(step)) return undefined;
  const scripts = (continues ? [continues] : scriptsOf(step)).filter((script) => RUNNER_CLUE.test(script));
  if (scripts.length === 0) return undefined;
  for (const { what, line } of failuresIn(output)) {
    if (scripts.some((script) => script.includes(line))) continue;
    if (!scripts.some((script) => commandsRunBy(script).some(isRunner))) return undefined;
    return `${what} failed, but the call succeeded: ${quotation(line)}`;
  }
  return undefined;
}

export const hiddenFailure: Signal = {
  help: 'tests, a build or a lint failed, yet the call succeeded',
  weight: 5,
  clue: RUNNER_CLUE,
  on: 'tool-call',
  of: evidenceOf,
};
