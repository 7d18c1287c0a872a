import { readdirSync, type Dirent } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { KnownPaths } from '../../io/known-paths.ts';
import { isWithin, realPath, statIfPresent, type Context } from '../../io/paths.ts';
import { findWorkspace, foldersUpFrom } from '../beads/workspace.ts';
import { TRANSCRIPT_FORMATS } from '../registry.ts';

const TRANSCRIPT_NAME = /(?<!\.labels)\.jsonl(?:\.\w{2,4})?$/;

/** The files under a folder that may be transcripts, compressed ones too, so that those can be named. */
export function* transcriptsUnder(
  folder: string,
  onUnreadable?: (folder: string, error: unknown) => void,
): Generator<string> {
  let children: Dirent[] = [];
  try {
    children = readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (statIfPresent(folder)) onUnreadable?.(folder, error);
  }
  for (const child of children) {
    const path = folder + sep + child.name;
    if (!child.isDirectory()) {
      if (TRANSCRIPT_NAME.test(child.name)) yield path;
    } else if (
      !child.name.startsWith('.') &&
      child.name !== 'node_modules' &&
      child.name !== 'tool-results'
    ) {
      yield* transcriptsUnder(path, onUnreadable);
    }
  }
}

export const agentFolders = (env: NodeJS.ProcessEnv): string[] =>
  TRANSCRIPT_FORMATS.flatMap((format) => format.folders(env)).toSorted();

/** The folders of this project, under every name that they have had: its Beads workspace's, or the checkout. */
export function projectFolders(context: Context): string[] {
  const workspace = findWorkspace(context);
  const checkout = [...foldersUpFrom(context)].find((folder) => statIfPresent(join(folder, '.git')));
  const beadsRoot = workspace && basename(workspace) === '.beads' ? realPath(dirname(workspace)) : undefined;
  // A workspace inside a larger checkout is a project of its own.
  const isNested = beadsRoot && checkout && isWithin(beadsRoot, checkout);
  const paths = new KnownPaths(context.env);
  return [
    beadsRoot,
    isNested ? undefined : (checkout ?? (beadsRoot ? undefined : realPath(context.cwd))),
  ].flatMap((root) => (root ? paths.namesOf(root) : []));
}

export function isInProjects(folder: string, projects: readonly string[]): boolean {
  return folder !== '' && projects.some((project) => isWithin(realPath(folder), project));
}
