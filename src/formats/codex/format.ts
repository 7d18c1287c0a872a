import { join } from 'node:path';
import { homeOf } from '../../io/user-folders.ts';
import { asObject, asText } from '../../text/json.ts';
import { transcriptFormat } from '../transcripts/format.ts';
import { usualAction } from '../usual-action.ts';
import { CodexReader } from './reader.ts';
import { isCodexRecord, passesOver, typeOf } from './records.ts';
import { TEXTS } from './texts.ts';

const home = (env: NodeJS.ProcessEnv): string => env.CODEX_HOME || join(homeOf(env), '.codex');

export const codex = transcriptFormat({
  type: 'transcript',
  id: 'codex',
  name: 'Codex',
  recognises: isCodexRecord,
  typeOf,
  folders: (env) => ['sessions', 'archived_sessions'].map((name) => join(home(env), name)),
  worktrees: (env) => join(home(env), 'worktrees'),
  folderIn: ({ type, payload }) =>
    type === 'session_meta' || type === 'turn_context' ? asText(asObject(payload).cwd) : '',
  remoteIn: ({ payload }) => asText(asObject(asObject(payload).git).repository_url),
  passesOver,
  extractors: TEXTS,
  actionOf: usualAction,
  reader: (transcript) => new CodexReader(transcript),
});
