import { join } from 'node:path';
import { parseEmbedded } from '../../io/json/parse-record.ts';
import { readIfPresent } from '../../io/paths.ts';
import { asObject, asText, type JsonObject } from '../../text/json.ts';
import { digestOfFolder, type Workplace } from '../transcripts/workplace.ts';

/** The folders that the files beside a transcript's `chats` folder name. */
function* foldersNear(transcript: string): Generator<string> {
  const project = /^(.*)[/\\]chats[/\\]/.exec(transcript)?.[1];
  if (!project) return;
  yield readIfPresent(join(project, '.project_root'))?.trim() ?? '';
  const registry = parseEmbedded(readIfPresent(join(project, '..', '..', 'projects.json')));
  yield* Object.keys(asObject(asObject(registry).projects));
}

/** A session records only a hash of its folder, so a path from elsewhere counts only if it has that hash. */
export function workplaceIn(
  { projectHash, directories }: JsonObject,
  transcript: string,
): Workplace | undefined {
  if (typeof projectHash !== 'string') return undefined;
  for (const folders of [[directories].flat().map(asText), foldersNear(transcript)])
    for (const folder of folders) if (digestOfFolder(folder) === projectHash) return { folder };
  return { folder: '', digest: projectHash };
}
