import { join } from 'node:path';
import { homeOf } from '../../io/user-folders.ts';
import { asText, type JsonObject } from '../../text/json.ts';
import { transcriptFormat } from '../transcripts/format.ts';
import { usualAction } from '../usual-action.ts';
import { filesBeside, workplaceIn } from './project.ts';
import { GeminiReader } from './reader.ts';
import { TEXTS } from './texts.ts';

const OPERATIONS = ['$set', '$patch', '$rewindTo'];

const isGeminiRecord = (record: JsonObject): boolean =>
  ('sessionId' in record && 'projectHash' in record) || (record.type === 'gemini' && 'content' in record);

export const geminiCli = transcriptFormat({
  type: 'transcript',
  id: 'gemini-cli',
  name: 'Gemini CLI',
  recognises: isGeminiRecord,
  typeOf: (record) => OPERATIONS.find((key) => key in record) ?? (asText(record.type) || 'header'),
  // It keeps them under `.cache` when it runs in the macOS sandbox.
  folders: (env) =>
    ['', '.cache'].map((within) => join(env.GEMINI_CLI_HOME || homeOf(env), within, '.gemini', 'tmp')),
  workplaceIn,
  filesBeside,
  workplaceKey: 'projectHash',
  documentName: /^session-.*\.json$/,
  listKey: 'messages',
  companionAt: (path) =>
    /[/\\]\.gemini[/\\]tmp[/\\][^/\\]+[/\\](?!chats[/\\])/.test(path)
      ? "line of a project's own file"
      : undefined,
  extractors: TEXTS,
  actionOf: usualAction,
  reader: (transcript) => new GeminiReader(transcript),
});
