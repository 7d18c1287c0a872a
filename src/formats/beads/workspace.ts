import { readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { readIfPresent, realPath, statIfPresent, type Context } from '../../io/paths.ts';
import { AuditError } from '../../model/errors.ts';
import { homeOf } from '../../io/user-folders.ts';

export const LOG_NAME = 'interactions.jsonl';

const namesIn = (folder: string): string[] =>
  statIfPresent(folder)?.isDirectory() ? readdirSync(folder) : [];

const isDatabase = (name: string): boolean =>
  name === 'dolt' ||
  name === 'embeddeddolt' ||
  (name.endsWith('.db') && name !== 'vc.db' && !name.includes('.backup'));

const hasDatabase = (folder: string): boolean => namesIn(folder).some(isDatabase);

const isValid = (folder: string): boolean =>
  namesIn(folder).some((name) => name === 'metadata.json' || name === 'config.yaml' || isDatabase(name));

function followRedirect(folder: string): string {
  const lines = readIfPresent(join(folder, 'redirect'))?.split('\n') ?? [];
  const path = lines.map((line) => line.trim()).find((line) => line !== '' && !line.startsWith('#'));
  const target = path && resolve(dirname(folder), path);
  return target && isValid(target) ? target : folder;
}

/** The `.beads` that a linked worktree shares with its repository. */
function sharedFolder(root: string): string | undefined {
  const link = /^gitdir: (.+?)\s*$/m.exec(readIfPresent(join(root, '.git')) ?? '')?.[1];
  const gitDir = link && resolve(root, link);
  const common = gitDir && readIfPresent(join(gitDir, 'commondir'))?.trim();
  if (!gitDir || !common) return undefined;
  const commonDir = resolve(gitDir, common);
  return followRedirect(join(basename(commonDir) === '.git' ? dirname(commonDir) : commonDir, '.beads'));
}

function workspaceAt(folder: string): string | undefined {
  const own = join(folder, '.beads');
  const redirected = followRedirect(own);
  if (redirected !== own) return redirected;
  const shared = sharedFolder(folder);
  // A worktree's own copy is only a stale checkout while the database lives in the main one.
  if (isValid(own) && (!shared || hasDatabase(own) || !hasDatabase(shared))) return own;
  return shared && isValid(shared) ? shared : undefined;
}

/** A folder and those above it, as far as its git root or a ceiling. */
export function* foldersUpFrom({ cwd, env }: Context): Generator<string> {
  const ceilings = [tmpdir(), homeOf(env), ...(env.BEADS_CEILING_DIRECTORIES?.split(delimiter) ?? [])];
  const stops = new Set(ceilings.filter(Boolean).map(realPath));
  for (let folder = realPath(cwd); ; folder = dirname(folder)) {
    yield folder;
    const above = dirname(folder);
    if (above === folder || stops.has(folder) || stops.has(above) || statIfPresent(join(folder, '.git')))
      return;
  }
}

/** The `.beads` folder that `bd` would use. */
export function findWorkspace(context: Context): string | undefined {
  if (context.env.BEADS_DIR) {
    const named = followRedirect(resolve(context.cwd, context.env.BEADS_DIR));
    return isValid(named) ? named : undefined;
  }
  for (const folder of foldersUpFrom(context)) {
    const workspace = workspaceAt(folder);
    if (workspace) return workspace;
  }
  return undefined;
}

/** A `.beads` that holds a log, though nothing that would let `bd` use it. */
export function findBareWorkspace(context: Context): string | undefined {
  const { BEADS_DIR } = context.env;
  const folders = BEADS_DIR
    ? [resolve(context.cwd, BEADS_DIR)]
    : Array.from(foldersUpFrom(context), (folder) => join(folder, '.beads'));
  return folders.find((folder) => statIfPresent(join(folder, LOG_NAME)));
}

export function noWorkspace({ cwd, env }: Context): AuditError {
  const start = 'no beads database found';
  if (env.BEADS_DIR)
    return new AuditError(
      `${start}: BEADS_DIR (${env.BEADS_DIR}) holds no metadata.json, config.yaml or database`,
    );
  const stray = join('.beads', LOG_NAME);
  if (statIfPresent(join(cwd, stray)))
    return new AuditError(`${start}; to use the log that is here, add -f ${stray}`);
  return new AuditError(`${start}; run 'bd init', set BEADS_DIR, or name a log with -f FILE`);
}
