import type { Surroundings } from './surroundings.ts';

export interface OpenOptions extends Surroundings {
  /** Keeps labels in this file. */
  labels?: string;
  /** Adds this project's coding-agent transcripts. */
  transcripts?: boolean;
  /** Adds every project's. */
  allProjects?: boolean;
  readOnly?: boolean;
}
