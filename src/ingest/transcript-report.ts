import type { Fate } from '../formats/transcripts/format.ts';
import type { Project } from '../formats/transcripts/project.ts';
import type { Workplace } from '../formats/transcripts/workplace.ts';
import type { Segment } from '../index/segment.ts';
import type { FileMark } from '../io/file-mark.ts';
import type { Stamp } from '../io/stamp.ts';
import { tally } from '../model/collections.ts';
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

/** How many records of each type are in no step of their own, by why not. */
export type Omissions = Record<Exclude<Fate, 'read'>, Map<string, number>>;

export const noOmissions = (): Omissions => ({ left_out: new Map(), merged: new Map(), unknown: new Map() });

export function sumOfOmissions(parts: Iterable<Omissions>): Omissions {
  const sum = noOmissions();
  for (const part of parts)
    for (const fate of Object.keys(sum) as (keyof Omissions)[])
      for (const [type, times] of part[fate]) tally(sum[fate], type, times);
  return sum;
}

/** What is known of a transcript beside its steps. */
export interface TranscriptReport {
  format?: string;
  mark?: FileMark;
  /** Where the agent first worked, within the project if there is one. */
  place?: Workplace;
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

type Numbers = number[] | Float64Array;

/** Some of a transcript's steps. It is plain data, and holds none of their prose. */
export interface TranscriptPart {
  segment: Segment;
  /** For each row: its place among the file's steps, its key, and the key of its likeness or 0. */
  positions: Numbers;
  keys: Numbers;
  likenesses: Numbers;
  /** The rows that are sessions. */
  sessionRows: number[];
  /** For a part from the cache: the bodies of all its file's parts, into which its offsets point. */
  outlines?: () => Uint8Array;
}
