import { asProse } from '../text/json.ts';
import { tellingLine } from '../text/output/telling-line.ts';
import { LONGEST_LINE } from '../text/output/wrapping.ts';
import { commandsRunBy } from '../text/shell.ts';
import { clipped, oneLine } from '../text/visible.ts';
import { isFailed, type Step } from './step.ts';

/** A number or a path is some of a command's ordinary output. */
const LONE_VALUE = /^(?:\d+|[\w-]*[./][\w./-]*[\w/]:?)$/;

/** A program that fails in silence, as a search that finds nothing does, is itself the cause. */
function silentFailure({ body, exitCode }: Step): string {
  const scripts = body.type === 'tool-call' ? (body.action?.commands ?? []) : [];
  const programs = scripts
    .flatMap((script) => commandsRunBy(script))
    .map(({ program }) => program)
    .filter((program) => program !== 'cd');
  const what = exitCode ? `exit code ${exitCode}` : 'failed';
  return `${programs.length === 1 ? `${programs[0]}: ` : ''}${what} with no error message`;
}

/** The line that best says why a step failed, or nothing if it did not. */
export function errorTextOf(step: Step): string {
  if (!isFailed(step)) return '';
  const { body, error = '' } = step;
  const output = body.type === 'tool-call' ? asProse(body.output) : '';
  // An error that only repeats a line of the output need not be its most telling one.
  if (error !== '' && error !== 'failed' && !output.includes(error))
    return tellingLine(error) || clipped(oneLine(error), LONGEST_LINE);
  const line = tellingLine(output);
  return line === '' || LONE_VALUE.test(line) ? silentFailure(step) : line;
}
