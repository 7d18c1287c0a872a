import type { Surroundings } from './surroundings.ts';

export interface OpenOptions extends Surroundings {
  /** Keeps labels in this file. */
  labels?: string;
  /** Adds this project's Claude Code and Codex transcripts. */
  transcripts?: boolean;
  readOnly?: boolean;
}
