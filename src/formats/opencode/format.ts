import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { statIfPresent } from '../../io/paths.ts';
import { homeOf, xdgFolder } from '../../io/user-folders.ts';
import { transcriptFormat } from '../transcripts/format.ts';
import { workplaceAt } from '../transcripts/workplace.ts';
import { usualAction } from '../usual-action.ts';
import { holdsSessions, sessionsIn } from './database.ts';
import { OpenCodeReader } from './reader.ts';
import { folderOf, infoOf, isHeader, typeOf } from './records.ts';
import { TEXTS } from './texts.ts';

/** Each release channel has a database of its own. */
function paths(env: NodeJS.ProcessEnv): string[] {
  const home = join(xdgFolder(env.XDG_DATA_HOME, join(homeOf(env), '.local', 'share')), 'opencode');
  if (env.OPENCODE_DB) return [resolve(home, env.OPENCODE_DB)];
  const names = statIfPresent(home)?.isDirectory() ? readdirSync(home) : [];
  return names.filter((name) => /^opencode(?:-.+)?\.db$/.test(name)).map((name) => join(home, name));
}

export const openCode = transcriptFormat({
  type: 'transcript',
  id: 'opencode',
  name: 'OpenCode',
  recognises: isHeader,
  typeOf,
  folders: () => [],
  database: { holds: 'OpenCode sessions', paths, recognises: holdsSessions, sessionsIn },
  workplaceIn: (record) => (isHeader(record) ? workplaceAt(folderOf(infoOf(record))) : undefined),
  listKey: 'messages',
  extractors: TEXTS,
  actionOf: usualAction,
  reader: (transcript) => new OpenCodeReader(transcript),
});
