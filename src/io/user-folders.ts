import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

export const homeOf = (env: NodeJS.ProcessEnv): string => env.HOME || homedir();

/** A relative value is ignored, as the XDG specification asks: it would put private files in the project. */
export function xdgFolder(value: string | undefined, fallback: string): string {
  return value && isAbsolute(value) ? value : fallback;
}

/** For what cannot be made again: transcript labels and the label journal. */
export function dataFolder(env: NodeJS.ProcessEnv): string {
  return join(xdgFolder(env.XDG_DATA_HOME, join(homeOf(env), '.local', 'share')), 'auditlens');
}

/** For conveniences, such as where a review stopped. */
export function stateFolder(env: NodeJS.ProcessEnv): string {
  return join(xdgFolder(env.XDG_STATE_HOME, join(homeOf(env), '.local', 'state')), 'auditlens');
}

/** For what can be made again from the logs. */
export function cacheFolder(env: NodeJS.ProcessEnv): string {
  return join(xdgFolder(env.XDG_CACHE_HOME, join(homeOf(env), '.cache')), 'auditlens');
}

/** For what the user has set up, such as saved queries. */
export function configFolder(env: NodeJS.ProcessEnv): string {
  return join(xdgFolder(env.XDG_CONFIG_HOME, join(homeOf(env), '.config')), 'auditlens');
}
