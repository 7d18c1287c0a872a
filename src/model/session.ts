import { digest } from './hash.ts';

/** The id of a session's own step, from the agent's name for the session. */
export const sessionIdFor = (name: string): string => `session-${digest(name)}`;
