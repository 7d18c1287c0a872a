import { join } from 'node:path';
import { homeOf } from '../../io/user-folders.ts';
import { asText } from '../../text/json.ts';
import { transcriptFormat } from '../transcripts/format.ts';
import { usualAction } from '../usual-action.ts';
import { CLAUDE_CODE, claudeReader, isClaudeRecord } from './reader.ts';
import { TEXTS } from './texts.ts';

export const claudeCode = transcriptFormat({
  type: 'transcript',
  id: CLAUDE_CODE,
  name: 'Claude Code',
  recognises: isClaudeRecord,
  folders: (env) => [join(env.CLAUDE_CONFIG_DIR || join(homeOf(env), '.claude'), 'projects')],
  folderIn: ({ cwd }) => asText(cwd),
  extractors: TEXTS,
  actionOf: usualAction,
  reader: claudeReader,
});
