import { resolve } from 'node:path';
import { describeSecrets } from '../secrets/redact.ts';

export interface Surroundings {
  /** Where the search for a Beads project starts, and what relative paths are relative to. */
  cwd?: string;
  /** In place of `process.env`. */
  env?: Record<string, string | undefined>;
  /** In place of the name that bd would use. */
  actor?: string;
}

export function contextOf({
  cwd = '.',
  env = process.env,
}: Surroundings): Required<Omit<Surroundings, 'actor'>> {
  return { cwd: resolve(cwd), env };
}

/** Runs a write, and then says on stderr what it replaced. */
export async function announceSecrets<Result>(
  write: (onSecret: (name: string) => void) => Promise<Result>,
): Promise<Result> {
  const names: string[] = [];
  const result = await write((name) => names.push(name));
  if (names.length > 0) process.stderr.write(`auditlens: ${describeSecrets(names)}\n`);
  return result;
}
