import { join } from 'node:path';
import { homeOf } from '../../io/user-folders.ts';
import { asObject } from '../../text/json.ts';
import { transcriptFormat } from '../transcripts/format.ts';
import { workplaceAt } from '../transcripts/workplace.ts';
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
  workplaceIn({ type, payload }) {
    const { cwd, git } = asObject(payload);
    return type === 'session_meta' || type === 'turn_context'
      ? workplaceAt(cwd, asObject(git).repository_url)
      : undefined;
  },
  passesOver,
  extractors: TEXTS,
  actionOf: usualAction,
  reader: (transcript) => new CodexReader(transcript),
});
