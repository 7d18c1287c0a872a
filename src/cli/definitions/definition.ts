import type { Command, Option } from 'commander';

/** A command's code is loaded only when it runs, so that `record` pays for nothing else. */
export type Loader = () => Promise<{
  run: (operands: string[], options: never, command: Command) => Promise<void>;
}>;

export interface Definition {
  usage: string;
  description: string;
  flags: Option[];
  examples: string[];
  load: Loader;
}
