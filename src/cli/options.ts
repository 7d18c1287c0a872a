import { resolve } from 'node:path';
import { statIfPresent, type Context } from '../io/paths.ts';
import { AuditError } from '../model/errors.ts';

/** The options that most commands share, as commander names them. */
export interface CommonOptions {
  file?: string[];
  query?: string[];
  kind?: string[];
  issue?: string[];
  json?: boolean;
  actor?: string;
  labels?: string;
  readOnly?: boolean;
  reveal?: boolean;
  directory?: string;
  transcripts?: boolean;
  allProjects?: boolean;
  sample?: number;
  seed?: string;
}

export interface ListingOptions extends CommonOptions {
  limit?: number;
  sort?: string;
  reverse?: boolean;
}

export function contextOf({ directory = '.' }: Pick<CommonOptions, 'directory'>): Context {
  const cwd = resolve(directory);
  if (!statIfPresent(cwd)?.isDirectory()) throw new AuditError(`-C ${directory}: no such folder`);
  return { cwd, env: process.env };
}
