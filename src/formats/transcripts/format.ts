import type { Action } from '../../model/step.ts';
import type { JsonObject } from '../../text/json.ts';
import type { Conversation } from './conversation.ts';
import type { Extractors, Quoter } from './quote.ts';

/** Turns the records of one file into conversations. */
export interface TranscriptReader<Texts extends Extractors = Extractors> {
  /** False for a record of a type that it does not know. Whatever was said is taken with `quote`. */
  add(record: JsonObject, quote: Quoter<Texts>): boolean;
  conversations(): Iterable<Conversation>;
}

/** The record of a coding agent's sessions: many files, which only grow. Its labels are private. */
export interface TranscriptFormat<Texts extends Extractors = Extractors> {
  type: 'transcript';
  /** Also the actor of its steps. */
  id: string;
  name: string;
  recognises(record: JsonObject): boolean;
  /** Where the agent keeps its transcripts. */
  folders(env: NodeJS.ProcessEnv): string[];
  /** The folder that the agent worked in, if this record says. */
  folderIn(record: JsonObject): string;
  /** Each takes something out of one record alone, so that it can be found there again. */
  extractors: Texts;
  actionOf(input: unknown): Action;
  reader(): TranscriptReader<Texts>;
}

/** Checks that a format's reader quotes only by its own extractors, which nothing else needs to know. */
export const transcriptFormat = <Texts extends Extractors>(
  format: TranscriptFormat<Texts>,
): TranscriptFormat => format as unknown as TranscriptFormat;
