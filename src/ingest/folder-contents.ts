import { basename, relative } from 'node:path';
import type { Input } from '../formats/format.ts';
import { inspectInput } from '../formats/inspect-input.ts';
import { STORE_FORMATS, TRANSCRIPT_FORMATS } from '../formats/registry.ts';
import { filesUnder, mayBeTranscript } from '../formats/transcripts/locate.ts';
import { messageOf } from '../model/errors.ts';
import type { JsonObject } from '../text/json.ts';
import { agentOfDatabase } from './database-feed.ts';
import type { Others } from './transcript-files.ts';

const DATABASE_NAME = /\.(?:db|sqlite3?)$/i;
const LOG_NAME = /(?<!\.labels)\.(?:json|jsonl|ndjson)(?:\.(?:gz|zst))?$/i;
/** Agents name their files and folders after their sessions. */
const OF_A_SESSION = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|\b(?:agent-\w+\.|session-\d{4}-)/;

const isEntry = (record: JsonObject): boolean => 'kind' in record && 'id' in record;

export const isTranscript = (input: Input): boolean =>
  input.type === 'json' &&
  input.sample.some((record) => TRANSCRIPT_FORMATS.some((format) => format.recognises(record))) &&
  !input.sample.some(isEntry);

const isKnown = (input: Input): boolean =>
  isTranscript(input) ||
  agentOfDatabase(input) !== undefined ||
  STORE_FORMATS.some((format) => format.recognises(input)) ||
  (input.type === 'json' && input.sample.some((record) => isEntry(record) && 'created_at' in record));

export interface Contents {
  /** Those in a known format, but for transcripts. There may be thousands of those, and their feed lists them itself. */
  files: Input[];
  mayHoldTranscripts: boolean;
}

/** What a folder holds, at any depth, that is not among `others` yet. */
export async function contentsOf(folder: string, others: Others): Promise<Contents> {
  const contents: Contents = { files: [], mayHoldTranscripts: false };
  const isWanted = (name: string): boolean =>
    LOG_NAME.test(name) || DATABASE_NAME.test(name) || mayBeTranscript(name);
  let hasSessions = false;
  for (const path of [...filesUnder(folder, isWanted)].toSorted()) {
    const name = basename(path);
    if (name === 'issues.jsonl') others.paths.add(path);
    if (others.paths.has(path)) continue;
    const isListed = mayBeTranscript(name);
    if (hasSessions && OF_A_SESSION.test(relative(folder, path))) continue;
    const input = await inspectInput(path).catch((error: unknown) => {
      if (DATABASE_NAME.test(name)) others.notes.push(messageOf(error));
    });
    const isSession = isListed && input !== undefined && isTranscript(input);
    hasSessions ||= isSession;
    if (input && !isSession && isKnown(input)) {
      others.paths.add(path);
      contents.files.push(input);
      continue;
    }
    contents.mayHoldTranscripts ||= isListed;
    if (input?.type === 'json') input.file.close();
  }
  return contents;
}
