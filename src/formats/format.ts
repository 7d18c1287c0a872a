import type { JsonFile } from '../io/json/json-file.ts';
import type { Problem } from '../model/errors.ts';
import type { Step } from '../model/step.ts';
import type { JsonObject } from '../text/json.ts';
import type { Fate, TranscriptFormat } from './transcripts/format.ts';

/** What a path turned out to hold. */
export type Input =
  | { type: 'json'; path: string; file: JsonFile; sample: JsonObject[] }
  | { type: 'sqlite'; path: string; tables: Map<string, string[]> }
  | { type: 'folder'; path: string }
  | { type: 'missing'; path: string };

/** A few milliseconds' worth of a source. */
export interface Batch {
  /** The input that these steps came from. Their labels go beside it. */
  path: string;
  steps: Step[];
  /** Orders steps of equal time, for a source that does not give them in order. */
  positions?: number[];
  problems?: Problem[];
  /** How much of the source has been read, from 0 to 1. */
  progress: number;
}

/** An open store, read as steps. */
export interface Source {
  /** Everything that is new or changed since the last call, the newest first where that is possible. */
  read: () => Iterable<Batch>;
  /** Whether a step replaces an earlier one with its id, as a finished call replaces the running one. */
  revises: boolean;
  /** True once what was read no longer holds, so that the source has to be opened again. */
  isReplaced: () => boolean;
  /** Folders whose changes may bring new steps. */
  folders: () => string[];
  /** Problems that more data may yet mend, such as an unfinished last line. */
  pendingProblems?: () => Problem[];
  /** How many records of each type are in no step of their own, by why not. */
  omissions?: () => Partial<Record<Exclude<Fate, 'read'>, Map<string, number>>>;
  close: () => void;
}

/** A database, or a file of whole records. Its labels go beside it. */
export interface StoreFormat {
  type: 'store';
  id: string;
  /** What a database of this format holds, in words, if it can be one. */
  holds?: string;
  recognises: (input: Input) => boolean;
  /** How the id starts of the step that lists show by this name, if they show any so. */
  idPrefixFor?: (name: string) => string | undefined;
  /** Gets all its inputs together, since several files may make up one run. */
  open: (inputs: Input[]) => Promise<Source[]>;
}

export type Format = StoreFormat | TranscriptFormat;
