import { dirname, join } from 'node:path';
import { readIfPresent } from '../../io/paths.ts';
import { homeOf } from '../../io/user-folders.ts';
import { asText } from '../../text/json.ts';
import { transcriptFormat } from '../transcripts/format.ts';
import { workplaceAt } from '../transcripts/workplace.ts';
import { usualAction } from '../usual-action.ts';
import { contextIn, isCopilotEvent } from './events.ts';
import { CopilotReader } from './reader.ts';
import { TEXTS } from './texts.ts';
import { titleIn } from './title.ts';

const workspaceOf = (transcript: string): string => join(dirname(transcript), 'workspace.yaml');

export const copilotCli = transcriptFormat({
  type: 'transcript',
  id: 'copilot-cli',
  name: 'GitHub Copilot CLI',
  recognises: isCopilotEvent,
  typeOf: ({ type }) => asText(type),
  folders: (env) => [join(env.COPILOT_HOME || join(homeOf(env), '.copilot'), 'session-state')],
  workplaceIn: (record) => workplaceAt(contextIn(record).cwd),
  companionAt: (path) =>
    /[/\\]session-state[/\\][\da-f-]{36}[/\\](?!events\.jsonl)/.test(path)
      ? "line of a session's own file"
      : undefined,
  titleBeside: (path) => titleIn(readIfPresent(workspaceOf(path)) ?? ''),
  filesBeside: (path) => (path.endsWith('events.jsonl') ? [workspaceOf(path)] : []),
  extractors: TEXTS,
  actionOf: usualAction,
  reader: (transcript) => new CopilotReader(transcript),
});
