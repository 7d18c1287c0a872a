import { join } from 'node:path';
import { homeOf } from '../../io/user-folders.ts';
import { asObject, asText } from '../../text/json.ts';
import { transcriptFormat } from '../transcripts/format.ts';
import { usualAction } from '../usual-action.ts';
import { CODEX, CodexReader, isCodexRecord } from './reader.ts';
import { TEXTS } from './texts.ts';

export const codex = transcriptFormat({
  type: 'transcript',
  id: CODEX,
  name: 'Codex',
  recognises: isCodexRecord,
  folders: (env) =>
    ['sessions', 'archived_sessions'].map((name) =>
      join(env.CODEX_HOME || join(homeOf(env), '.codex'), name),
    ),
  folderIn: ({ payload }) => asText(asObject(payload).cwd),
  extractors: TEXTS,
  actionOf: usualAction,
  reader: () => new CodexReader(),
});
