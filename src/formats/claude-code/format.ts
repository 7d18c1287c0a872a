import { join, sep } from 'node:path';
import { homeOf } from '../../io/user-folders.ts';
import { transcriptFormat } from '../transcripts/format.ts';
import { workplaceAt } from '../transcripts/workplace.ts';
import { usualAction } from '../usual-action.ts';
import { ClaudeReader } from './reader.ts';
import { isClaudeRecord, passesOver, typeOf } from './records.ts';
import { TEXTS } from './texts.ts';

const SPILLED = /^<persisted-output>\n[^\n]*saved to: [^\n]*[/\\]tool-results[/\\](\w[\w.-]*)\r?\n/;

/** Only the file's name is taken from the transcript. Its folder is the session's own, wherever that now is. */
function spillOf(output: string, transcript: string): string | undefined {
  const name = SPILLED.exec(output)?.[1];
  if (!name) return undefined;
  const subagents = transcript.lastIndexOf(`${sep}subagents${sep}`);
  const session =
    subagents < 0 ? transcript.replace(/\.jsonl(?:\.\w+)?$/, '') : transcript.slice(0, subagents);
  return join(session, 'tool-results', name);
}

export const claudeCode = transcriptFormat({
  type: 'transcript',
  id: 'claude-code',
  name: 'Claude Code',
  recognises: isClaudeRecord,
  typeOf,
  folders: (env) => [join(env.CLAUDE_CONFIG_DIR || join(homeOf(env), '.claude'), 'projects')],
  workplaceIn: ({ cwd }) => workplaceAt(cwd),
  companionAt: (path) =>
    /[/\\]workflows[/\\][^/\\]+[/\\]journal\.jsonl$/.test(path) ? 'workflow journal' : undefined,
  passesOver,
  spillOf,
  extractors: TEXTS,
  actionOf: usualAction,
  reader: (transcript) => new ClaudeReader(transcript),
});
