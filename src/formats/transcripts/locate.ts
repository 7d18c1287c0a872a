import { readdirSync, type Dirent } from 'node:fs';
import { sep } from 'node:path';
import { realPath, statIfPresent } from '../../io/paths.ts';
import { TRANSCRIPT_FORMATS } from '../registry.ts';

const TRANSCRIPT_NAME = /(?<!\.labels)\.jsonl(?:\.\w{2,4})?$/;
const OTHER_FOLDER = /^(?:\.|node_modules$|tool-results$)/;
/** Unpacking is slow, so this much of a compressed transcript has to say whose it is. */
export const PACKED_START_BYTES = 192 * 1024;

export const mayBeTranscript = (name: string): boolean =>
  TRANSCRIPT_NAME.test(name) || TRANSCRIPT_FORMATS.some(({ documentName }) => documentName?.test(name));

/** The files under a folder that have a wanted name. Links are followed last, and to each folder once. */
export function* filesUnder(
  root: string,
  isWanted: (name: string) => boolean,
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
        if (isWanted(child.name)) yield path;
      } else if (OTHER_FOLDER.test(child.name)) continue;
      else if (isLinkedFolder) links.push(path);
      else yield* walk(path, real + sep + child.name);
    }
  }
  for (const link of links) yield* walk(link, realPath(link));
}

export const agentFolders = (env: NodeJS.ProcessEnv): string[] =>
  TRANSCRIPT_FORMATS.flatMap((format) => format.folders(env)).toSorted();

export const agentDatabases = (env: NodeJS.ProcessEnv): string[] =>
  TRANSCRIPT_FORMATS.flatMap(({ database }) => database?.paths(env) ?? []).toSorted();
