import { constants, openSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { statIfPresent, type Context } from '../io/paths.ts';
import { AuditError } from '../model/errors.ts';
import { findBareWorkspace, findWorkspace, LOG_NAME, noWorkspace } from '../formats/beads/workspace.ts';
import { Pipe } from '../io/pipe.ts';

const STDIN_NAME = 'standard input';

export interface TargetOptions extends Context {
  /** Files and folders, or `-` for a pipe. With none, the log that `bd` would find. */
  paths: readonly string[];
  stdin?: () => Readable;
  /** Adds this project's coding-agent transcripts. */
  transcripts?: boolean;
  /** Adds every project's. */
  allProjects?: boolean;
  /** With no paths, no Beads log is looked for. */
  withoutLog?: boolean;
  /** Opens with nothing, instead of failing, when there is no Beads project. */
  allowMissing?: boolean;
}

export interface Target {
  path: string;
  pipe?: Pipe;
}

export interface Targets {
  list: Target[];
  /** The `.beads` folder, when the log was found and not named. */
  workspace?: string;
  notes?: string[];
}

async function targetFor(name: string, { cwd, stdin }: TargetOptions): Promise<Target> {
  if (name === '-' || (name === '/dev/stdin' && stdin)) {
    if (!stdin) throw new AuditError('there is no standard input to read; name a file');
    return { path: STDIN_NAME, pipe: new Pipe(STDIN_NAME, stdin()) };
  }
  const path = resolve(cwd, name);

  const stats = statIfPresent(path);
  if (stats?.isFIFO()) {
    const { Socket } = await import('node:net');
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    return { path, pipe: new Pipe(path, new Socket({ fd, writable: false })) };
  }
  const inside = stats?.isDirectory() ? [join(path, LOG_NAME), join(path, '.beads', LOG_NAME)] : [];
  return { path: inside.find(statIfPresent) ?? path };
}

/** Turns what was named into paths and pipes. */
export async function resolveTargets(options: TargetOptions): Promise<Targets> {
  if (options.paths.length > 0) {
    const targets = await Promise.all([...new Set(options.paths)].map((name) => targetFor(name, options)));
    return { list: [...new Map(targets.map((target) => [target.path, target])).values()] };
  }
  if (options.withoutLog) return { list: [] };
  const workspace = findWorkspace(options) ?? findBareWorkspace(options);
  if (workspace) return { list: [{ path: join(workspace, LOG_NAME) }], workspace };
  // Most projects have no Beads log, so its absence is news only where one was pointed to.
  if (options.transcripts && options.env.BEADS_DIR)
    return { list: [], notes: [`only transcripts are open: ${noWorkspace(options).message}`] };
  if (options.allowMissing || options.transcripts) return { list: [] };
  throw new AuditError(`${noWorkspace(options).message}; --transcripts opens what coding agents did here`);
}
