import type { Context, Script } from 'node:vm';

const MOST_MS = 100;
const MOST_TRIES = 5;

let runner: { script: Script; context: Context } | undefined;

export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * The result of a parser, or undefined if it runs away or out of stack, as those built on regular expressions can.
 * Only a script's timeout can stop a regular expression.
 */
export function attempt<Result>(parse: () => Result): Result | undefined {
  const vm = process.getBuiltinModule('node:vm');
  const { script, context } = (runner ??= { script: new vm.Script('parse()'), context: vm.createContext() });
  const start = cpuMs();
  context.parse = parse;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    try {
      return script.runInContext(context, { timeout: MOST_MS }) as Result;
    } catch (error) {
      // On a busy machine the time may have gone to other programs.
      const isLate = (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
      if (!isLate || cpuMs() - start > MOST_MS * 0.8) break;
    }
  }
  return undefined;
}
