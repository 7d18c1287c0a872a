import { readdirSync, type Dirent } from 'node:fs';
import { sep } from 'node:path';
import { JsonFile } from '../../io/json/json-file.ts';
import { realPath, statIfPresent, type Context } from '../../io/paths.ts';
import { TRANSCRIPT_FORMATS } from '../registry.ts';
import { isInProject, projectAt, type Workplace } from './project.ts';
import { workplacesIn } from './workplaces.ts';

const TRANSCRIPT_NAME = /(?<!\.labels)\.jsonl(?:\.\w{2,4})?$/;
const OTHER_FOLDER = /^(?:\.|node_modules$|tool-results$)/;
/** Unpacking is slow, so this much of a compressed transcript has to say whose it is. */
export const PACKED_START_BYTES = 192 * 1024;

/** The files under a folder that may be transcripts. Links are followed last, and to each folder once. */
export function* transcriptsUnder(
  root: string,
  onUnreadable?: (folder: string, error: unknown) => void,
): Generator<string> {
  const visited = new Set<string>();
  const links = [root];
  function* walk(folder: string, real: string): Generator<string> {
    if (visited.has(real)) return;
    visited.add(real);
    let children: Dirent[] = [];
    try {
      children = readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      if (statIfPresent(folder)) onUnreadable?.(folder, error);
    }
    for (const child of children) {
      const path = folder + sep + child.name;
      const isLinkedFolder = child.isSymbolicLink() && statIfPresent(path)?.isDirectory();
      if (!child.isDirectory() && !isLinkedFolder) {
        if (TRANSCRIPT_NAME.test(child.name)) yield path;
      } else if (OTHER_FOLDER.test(child.name)) continue;
      else if (isLinkedFolder) links.push(path);
      else yield* walk(path, real + sep + child.name);
    }
  }
  for (const link of links) yield* walk(link, realPath(link));
}

export const agentFolders = (env: NodeJS.ProcessEnv): string[] =>
  TRANSCRIPT_FORMATS.flatMap((format) => format.folders(env)).toSorted();

function firstWorkplaceOf(path: string): Workplace | undefined {
  let file: JsonFile | undefined;
  try {
    file = new JsonFile(path, undefined, PACKED_START_BYTES);
    for (const found of workplacesIn(file)) if (typeof found !== 'number') return found;
  } catch {
    // It is named when the transcripts are opened.
  } finally {
    file?.close();
  }
  return undefined;
}

/** Whether any session began in this project. It reads only the start of each file, and stops at the first. */
export function projectHasTranscripts(context: Context): boolean {
  const project = projectAt(context);
  const paths = agentFolders(context.env).flatMap((folder) => [...transcriptsUnder(folder)].toReversed());
  // Agents often name a folder after the project.
  const name = project.name.replace(/[^a-z\d]/gi, '-');
  const isLikely = (path: string): number => Number(path.includes(name));
  return paths
    .toSorted((left, right) => isLikely(right) - isLikely(left))
    .some((path) => isInProject(project, firstWorkplaceOf(path) ?? { folder: '' }));
}
