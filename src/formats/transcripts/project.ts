import { readdirSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { KnownPaths } from '../../io/known-paths.ts';
import { isWithin, readIfPresent, realPath, statIfPresent, type Context } from '../../io/paths.ts';
import { findWorkspace, foldersUpFrom } from '../beads/workspace.ts';
import { TRANSCRIPT_FORMATS } from '../registry.ts';
import { digestOfFolder, type Workplace } from './workplace.ts';

/** What tells this project's sessions from the others. It is plain data, for any thread. */
export interface Project {
  /** Its folder under every name that it has had, and the same in each worktree of its repository. */
  folders: string[];
  /** The name of its repository's main checkout, and the addresses of its remotes. */
  name: string;
  remotes: string[];
  /** Where agents make worktrees, which they later remove. */
  worktreeHomes: string[];
}

/** The git folder that all of a checkout's worktrees share. */
function commonFolder(checkout: string): string {
  const link = /^gitdir: (.+?)\s*$/m.exec(readIfPresent(join(checkout, '.git')) ?? '')?.[1];
  const own = resolve(checkout, link ?? '.git');
  return resolve(own, readIfPresent(join(own, 'commondir'))?.trim() ?? '');
}

function checkoutsOf(common: string): string[] {
  const linked = join(common, 'worktrees');
  const names = statIfPresent(linked)?.isDirectory() ? readdirSync(linked) : [];
  const links = names.flatMap((name) => {
    const link = readIfPresent(join(linked, name, 'gitdir'))?.trim();
    return link ? resolve(linked, name, link) : [];
  });
  return [common, ...links]
    .filter((path) => basename(path) === '.git')
    .map((path) => realPath(dirname(path)));
}

/** One repository's address in any of its forms, without the credentials. */
const addressOf = (remote: string): string =>
  remote
    .replace(/^(?:\w+:\/\/)?(?:[^@/]*@)?|(?:\.git)?\/*$/g, '')
    .replace(':', '/')
    .toLowerCase();

/** This project: its Beads workspace's folder, or the checkout. */
export function projectAt(context: Context): Project {
  const workspace = findWorkspace(context);
  const checkout = [...foldersUpFrom(context)].find((folder) => statIfPresent(join(folder, '.git')));
  const beadsRoot = workspace && basename(workspace) === '.beads' ? realPath(dirname(workspace)) : undefined;
  // A workspace inside a larger checkout is a project of its own.
  const inner = beadsRoot && checkout && isWithin(beadsRoot, checkout) ? relative(checkout, beadsRoot) : '';
  const common = checkout && commonFolder(checkout);
  const checkouts = common ? [...checkoutsOf(common), checkout] : [];
  const roots = [...checkouts.map((folder) => join(folder, inner)), ...(beadsRoot ? [beadsRoot] : [])];
  const paths = new KnownPaths(context.env);
  const config = (common && readIfPresent(join(common, 'config'))) || '';
  if (roots.length === 0) roots.push(realPath(context.cwd));
  return {
    folders: [...new Set(roots.flatMap((root) => paths.namesOf(root)))],
    name: basename(roots[0]!),
    remotes: Array.from(config.matchAll(/^\s*url\s*=\s*(\S+)/gm), ([, remote]) => addressOf(remote!)),
    worktreeHomes:
      common && inner === ''
        ? TRANSCRIPT_FORMATS.flatMap((format) => format.worktrees?.(context.env) ?? []).map(realPath)
        : [],
  };
}

/** For a folder that is gone, whether it was a checkout of this repository: by its remote, or else by its name. */
export function resembles({ name, remotes }: Project, { folder, remote }: Workplace): boolean {
  if (!remote || remotes.length === 0) return folder.split(sep).includes(name) && !statIfPresent(folder);
  return remotes.includes(addressOf(remote)) && !statIfPresent(folder);
}

export function isInProject(project: Project, place: Workplace): boolean {
  if (place.folder === '')
    return place.digest !== undefined && project.folders.map(digestOfFolder).includes(place.digest);
  // One that is relative, or of another system, would be taken for a folder below this one.
  if (!isAbsolute(place.folder)) return false;
  const folder = realPath(place.folder);
  if (project.folders.some((own) => isWithin(folder, own))) return true;
  const home = project.worktreeHomes.find((one) => isWithin(folder, one));
  const [id = '', name = ''] = home ? relative(home, folder).split(sep) : [];
  return name !== '' && resembles(project, { ...place, folder: join(home!, id, name) });
}
