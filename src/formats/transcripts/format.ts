import type { Database } from '../../io/sqlite.ts';
import type { Action } from '../../model/step.ts';
import type { JsonObject } from '../../text/json.ts';
import type { Extractors, Quoter } from './quote.ts';
import type { Transcript } from './transcript.ts';
import type { Workplace } from './workplace.ts';

/** What became of a record: it is in a step, repeats what is, tells nothing that was said or done, or is not understood. */
export type Fate = 'read' | 'merged' | 'left_out' | 'unknown';

/** Tells one file's records to its transcript. */
export interface TranscriptReader<Texts extends Extractors = Extractors> {
  /** Whatever was said is taken with `quote`. */
  add(record: JsonObject, quote: Quoter<Texts>): Fate;
}

/** A session in an agent's database, with its subagents. */
export interface StoredSession {
  id: string;
  folder: string;
  /** Changes when its records do, and is far quicker to get. */
  version(): string;
  /** As the format's reader takes them. */
  records(onDamage: (problem: string) => void): JsonObject[];
}

export interface SessionDatabase {
  /** In words. */
  holds: string;
  /** Where the agent keeps it. */
  paths(env: NodeJS.ProcessEnv): string[];
  recognises(tables: ReadonlyMap<string, string[]>): boolean;
  /** The newest first. */
  sessionsIn(database: Database): StoredSession[];
}

/** The record of a coding agent's sessions: many files, which mostly only grow. Its labels are private. */
export interface TranscriptFormat<Texts extends Extractors = Extractors> {
  type: 'transcript';
  /** Also the actor of its steps. */
  id: string;
  name: string;
  recognises(record: JsonObject): boolean;
  /** What `check` calls a record of this kind. */
  typeOf(record: JsonObject): string;
  /** Where the agent keeps its transcripts. */
  folders(env: NodeJS.ProcessEnv): string[];
  /** For an agent that keeps its sessions in SQLite. */
  database?: SessionDatabase;
  /** Where it makes worktrees of its own, and later removes them. */
  worktrees?(env: NodeJS.ProcessEnv): string;
  /** Where the agent worked, if this record of that transcript says. */
  workplaceIn(record: JsonObject, transcript: string): Workplace | undefined;
  /** The key that such a record has, if it is not `cwd`. */
  workplaceKey?: string;
  /** The names of its transcripts that are not JSON Lines. */
  documentName?: RegExp;
  /** The member in which a record lists others, where the agent writes a session as one value. */
  listKey?: string;
  /** The session's title, where the agent keeps it in another file. */
  titleBeside?(transcript: string): string | undefined;
  /** The other files that a transcript is read with, if this is one of the agent's. The cache goes by them too. */
  filesBeside?(transcript: string): string[];
  /** What a file among its transcripts is, if it is the agent's own and no transcript. */
  companionAt?(path: string): string | undefined;
  /** The type of a line that the reader would leave out, going by its start. Such a line is never parsed. */
  passesOver?(start: string): string | undefined;
  /** The file beside a transcript that holds the whole of an output. */
  spillOf?(output: string, transcript: string): string | undefined;
  /** Each takes something out of one record alone, so that it can be found there again. */
  extractors: Texts;
  actionOf(input: unknown, tool: string): Action;
  reader(transcript: Transcript): TranscriptReader<Texts>;
}

/** Checks that a format's reader quotes only by its own extractors, which nothing else needs to know. */
export const transcriptFormat = <Texts extends Extractors>(
  format: TranscriptFormat<Texts>,
): TranscriptFormat => format as unknown as TranscriptFormat;
