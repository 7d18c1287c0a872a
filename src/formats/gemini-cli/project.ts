import { join } from 'node:path';
import { parseEmbedded } from '../../io/json/parse-record.ts';
import { readIfPresent } from '../../io/paths.ts';
import { asObject, asText, type JsonObject } from '../../text/json.ts';
import { digestOfFolder, type Workplace } from '../transcripts/workplace.ts';

export function filesBeside(transcript: string): string[] {
  const project = /^(.*)[/\\]chats[/\\]/.exec(transcript)?.[1];
  return project ? [join(project, '.project_root'), join(project, '..', '..', 'projects.json')] : [];
}

/** The folders that the files beside a transcript's `chats` folder name. */
function* foldersNear(transcript: string): Generator<string> {
  const [root, projects] = filesBeside(transcript);
  if (!root || !projects) return;
  yield readIfPresent(root)?.trim() ?? '';
  const registry = parseEmbedded(readIfPresent(projects));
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
