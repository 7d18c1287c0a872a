import { homedir } from 'node:os';
import { join } from 'node:path';

export const homeOf = (env: NodeJS.ProcessEnv): string => env.HOME || homedir();

/** For what cannot be made again: transcript labels and the label journal. */
export function dataFolder(env: NodeJS.ProcessEnv): string {
  return join(env.XDG_DATA_HOME || join(homeOf(env), '.local', 'share'), 'auditlens');
}

/** For conveniences, such as where a review stopped. */
export function stateFolder(env: NodeJS.ProcessEnv): string {
  return join(env.XDG_STATE_HOME || join(homeOf(env), '.local', 'state'), 'auditlens');
}
