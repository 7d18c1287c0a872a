import type { Context } from '../io/paths.ts';
import type { Description } from '../model/document.ts';
import type { Entry } from '../model/entry.ts';
import type { Problem } from '../model/errors.ts';
import type { JsonObject } from '../text/json.ts';
import type { JsonFile } from '../io/json/json-file.ts';

/** A few milliseconds' worth of a source. */
export interface Batch {
  /** The input that these entries came from. Their labels go beside it. */
  path: string;
  entries: Entry[];
  /** Orders entries of equal time, for a source that does not give them in order. */
  positions?: number[];
  problems?: Problem[];
  /** How much of the source has been read, from 0 to 1. */
  progress: number;
}

/** A file of the user's own that keeps labels, each after a copy of what it judged. */
export interface PrivateHome {
  path: string;
  /** The copies to store of some entries that are about to be labelled. */
  copiesOf: (entries: readonly Entry[]) => Entry[];
  /** The entry that a label judged, and then its calls, as they were stored with it. */
  copiesFor: (label: Entry) => readonly Entry[] | undefined;
}

/** A store in another format, read as entries. */
export interface Source {
  /** Everything that is new or changed since the last call, the newest first where that is possible. */
  read: () => Iterable<Batch>;
  /** Whether an entry replaces an earlier one with its id, as a finished call replaces the running one. */
  revises: boolean;
  /** True once what was read no longer holds, so that the source has to be opened again. */
  isReplaced: () => boolean;
  /** Folders whose changes may bring new entries. */
  folders: () => string[];
  /** Where labels are kept, with a copy of their entry, when they must not go beside the input. */
  privateLabels?: PrivateHome;
  /** Problems that more data may yet mend, such as an unfinished last line. */
  pendingProblems?: () => Problem[];
  /** Things worth saying that are not damage. */
  notes?: () => string[];
  close: () => void;
}

/** What a path turned out to hold. */
export type Input =
  | { type: 'json'; path: string; file: JsonFile; sample: JsonObject[] }
  | { type: 'sqlite'; path: string; tables: Map<string, string[]> }
  | { type: 'folder'; path: string }
  | { type: 'missing'; path: string };

export interface Format {
  recognises: (input: Input, context: Context) => boolean;
  /** Gets all its inputs together, since several files may make up one run. */
  open: (inputs: Input[], context: Context & { transcripts: boolean }) => Promise<Source[]>;
  /** Opened by `--transcripts`, with or without inputs. */
  findsOwnInputs?: boolean;
  describe?: (entry: Entry) => Description | undefined;
}
