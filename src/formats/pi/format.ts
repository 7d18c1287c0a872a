import { join } from 'node:path';
import { homeOf } from '../../io/user-folders.ts';
import { asObject, asText, type JsonObject } from '../../text/json.ts';
import { transcriptFormat } from '../transcripts/format.ts';
import { workplaceAt } from '../transcripts/workplace.ts';
import { usualAction } from '../usual-action.ts';
import { PiReader } from './reader.ts';
import { TEXTS } from './texts.ts';

const isHeader = ({ type, id, timestamp, cwd }: JsonObject): boolean =>
  type === 'session' && [id, timestamp, cwd].every((member) => typeof member === 'string');

const isMessage = ({ type, message, timestamp }: JsonObject): boolean =>
  type === 'message' &&
  timestamp !== undefined &&
  /^(?:user|assistant|toolResult)$/.test(asText(asObject(message).role)) &&
  typeof asObject(message).timestamp === 'number';

function folders(env: NodeJS.ProcessEnv): string[] {
  const home = env.PI_CODING_AGENT_DIR || '~/.pi/agent';
  const sessions = env.PI_CODING_AGENT_SESSION_DIR || join(home, 'sessions');
  return [sessions.replace(/^~(?=\/)/, () => homeOf(env))];
}

export const pi = transcriptFormat({
  type: 'transcript',
  id: 'pi',
  name: 'pi',
  recognises: (record) => !('kind' in record) && (isHeader(record) || isMessage(record)),
  typeOf: ({ type, message }) => [type, asObject(message).role].map(asText).filter(Boolean).join('/'),
  folders,
  workplaceIn: (record) => (isHeader(record) ? workplaceAt(record.cwd) : undefined),
  extractors: TEXTS,
  actionOf: usualAction,
  reader: (transcript) => new PiReader(transcript),
});
