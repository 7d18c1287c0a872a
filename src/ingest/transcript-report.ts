import { noOmissions, type Omissions } from '../formats/transcripts/omissions.ts';
import type { Project } from '../formats/transcripts/project.ts';
import type { Workplace } from '../formats/transcripts/workplace.ts';
import type { Segment } from '../index/segment.ts';
import type { FileMark } from '../io/file-mark.ts';
import type { Stamp } from '../io/stamp.ts';
import type { Problem } from '../model/errors.ts';

export interface TranscriptRequest {
  path: string;
  /** A pipe's spool. */
  fd?: number;
  /** The transcript is read only if the agent worked within this. */
  project?: Project;
  /** Up to here it is known not to have. */
  searchedTo?: number;
}

/** What is known of a transcript beside its steps. */
export interface TranscriptReport {
  format?: string;
  mark?: FileMark;
  /** Where the agent first worked, within the project if there is one. */
  place?: Workplace;
  /** In place of that, for a transcript from the cache, which has to look in the file. */
  findPlace?: () => Workplace | undefined;
  /** Set if it never worked in the project, as far as this offset. */
  elsewhereTo?: number;
  /** What its forks call it, and the sessions whose history it may repeat. */
  name: string;
  ancestors: string[];
  problems: Problem[];
  omissions: Omissions;
  /** What was read and has no step yet. */
  strays: string[];
  grounds: Grounds;
}

/** What a reading rests on, for the cache to tell whether it holds for another run. */
interface Grounds {
  /** Where the agent first worked, and the places that a search for the project came to. */
  start?: Workplace;
  places: Workplace[];
  /** The files that hold outputs, and their folders. */
  spills: Map<string, Stamp | undefined>;
  hasFailed?: boolean;
}

export const noReport = (): TranscriptReport => ({
  name: '',
  ancestors: [],
  problems: [],
  omissions: noOmissions(),
  strays: [],
  grounds: { places: [], spills: new Map() },
});

/** Some of a transcript's steps. It is plain data, and holds none of their prose. */
export interface TranscriptPart {
  segment: Segment;
  /** For each row: its place among the file's steps, and the key of its likeness or 0. */
  positions: ArrayLike<number>;
  likenesses: ArrayLike<number>;
  /** The rows that are sessions. */
  sessionRows: number[];
  /** For a part from the cache: the bodies of all its file's parts, into which its offsets point. */
  outlines?: () => Uint8Array;
}
