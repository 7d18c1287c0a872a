import { fstatSync } from 'node:fs';
import type { Input } from '../formats/format.ts';
import {
  agentFolders,
  isInProjects,
  projectFolders,
  transcriptsUnder,
} from '../formats/transcripts/locate.ts';
import { changeSince } from '../io/file-mark.ts';
import { KnownPaths } from '../io/known-paths.ts';
import { isWithin, realPath, statIfPresent, type Context } from '../io/paths.ts';
import { tally } from '../model/collections.ts';
import { fileError, type Problem } from '../model/errors.ts';
import { counted } from '../text/format.ts';
import type { TranscriptReport, TranscriptRequest } from './transcript-reading.ts';

/** Listing thousands of files is not free, so between listings only the live ones are looked at. */
const LISTING_MS = 2000;
const FEW_FILES = 16;
const MOST_NAMED = 20;

export interface TranscriptFile {
  request: TranscriptRequest;
  /** Undefined until it has been read. */
  report?: TranscriptReport;
}

export interface Grown {
  file: TranscriptFile;
  size: number;
  time: number;
}

/** Which transcripts there are: those named, those in named folders, and the agents' own of this project. */
export class TranscriptFiles {
  /** A file that was read has been rewritten or deleted. */
  isAnyReplaced = false;
  readonly #files = new Map<string, TranscriptFile>();
  readonly #folders: readonly string[];
  readonly #agentFolders: readonly string[];
  readonly #projects: readonly string[];
  /** The inputs, under every name that they have had. */
  readonly #named: readonly string[];
  #folderProblems: Problem[] = [];
  #nextListing = 0;

  constructor(inputs: readonly Input[], context: Context & { transcripts: boolean }) {
    const known = new KnownPaths(context.env);
    this.#agentFolders = context.transcripts ? agentFolders(context.env) : [];
    this.#projects = context.transcripts ? projectFolders(context) : [];
    this.#folders = [
      ...inputs.flatMap(({ type, path }) => (type === 'folder' ? path : [])),
      ...this.#agentFolders,
    ];
    this.#named = inputs.flatMap(({ path }) => [path, ...known.namesOf(realPath(path))]);
    for (const input of inputs) {
      if (input.type !== 'json') continue;
      const { path, file } = input;
      this.#files.set(path, { request: { path, fd: statIfPresent(path)?.isFile() ? undefined : file.fd } });
      file.close();
    }
  }

  get all(): Iterable<TranscriptFile> {
    return this.#files.values();
  }

  get areFew(): boolean {
    return this.#files.size <= FEW_FILES;
  }

  /** Whether a transcript that ran in a folder was asked for, whether or not it still exists. */
  covers(path: string, folder: string): boolean {
    return this.#isNamed(path) || isInProjects(folder, this.#projects);
  }

  /** The files with something new, the newest first. Between listings, only those among `live`. */
  grown(live: Iterable<TranscriptFile>): Grown[] {
    const grown = [...(this.#list() ?? live)].flatMap((file): Grown[] => {
      const { request, report } = file;
      if (report?.isElsewhere || (report && !report.mark)) return [];
      const handle = request.fd === undefined ? request : { fd: request.fd };
      const change = report?.mark ? changeSince(report.mark, handle) : 'grown';
      if (change === 'replaced' && report?.format) this.isAnyReplaced = true;
      else if (change !== 'same') {
        const stats = request.fd === undefined ? statIfPresent(request.path) : fstatSync(request.fd);
        if (stats) return [{ file, size: stats.size, time: stats.mtimeMs }];
        this.#files.delete(request.path);
      }
      return [];
    });
    return grown.toSorted(
      (left, right) => right.time - left.time || (left.file.request.path < right.file.request.path ? 1 : -1),
    );
  }

  problems(): Problem[] {
    return this.#folderProblems.concat(
      [...this.all].flatMap((file) => (this.#isStranger(file) ? [] : (file.report?.problems ?? []))),
    );
  }

  notes(): string[] {
    const files = [...this.all];
    const unknown = new Map<string, number>();
    for (const { report } of files)
      for (const [type, times] of report?.unknownTypes ?? []) tally(unknown, type, times);
    const count = [...unknown.values()].reduce((sum, times) => sum + times, 0);
    const strangers = files.flatMap((file) => (this.#isStranger(file) ? file.report!.problems[0]! : []));
    const isEmpty = this.#agentFolders.length > 0 && !files.some(({ report }) => report?.format);
    return [
      count > 0 &&
        `${counted(count, 'transcript record')} of unknown type passed over (${[...unknown.keys()].slice(0, 8).join(', ')})`,
      ...strangers.slice(0, MOST_NAMED).map(({ path, message }) => `${path}: ${message}`),
      strangers.length > MOST_NAMED &&
        `${counted(strangers.length - MOST_NAMED, 'more transcript')} could not be read`,
      isEmpty && `no transcripts of this project in ${this.#agentFolders.join(', ')}`,
    ].filter((note) => note !== false);
  }

  /** An unreadable file in an agent's folder may be any project's, so it is named but is not this log's problem. */
  #isStranger({ request, report }: TranscriptFile): boolean {
    return request.projects !== undefined && report?.folder === '' && report.problems.length > 0;
  }

  #isNamed(path: string): boolean {
    return this.#named.some((named) => isWithin(path, named));
  }

  /** Undefined if it is too soon to list them again. */
  #list(): Iterable<TranscriptFile> | undefined {
    const start = performance.now();
    if (start < this.#nextListing) return undefined;
    this.#folderProblems = [];
    const onUnreadable = (path: string, error: unknown): unknown =>
      this.#folderProblems.push({ path, message: fileError('read', 'it', error).message });
    for (const path of this.#folders.flatMap((folder) =>
      [...transcriptsUnder(folder, onUnreadable)].toSorted(),
    )) {
      if (this.#files.has(path)) continue;
      this.#files.set(path, {
        request: { path, projects: this.#isNamed(path) ? undefined : this.#projects },
      });
    }
    this.#nextListing = this.areFew ? 0 : start + LISTING_MS + this.#files.size * 4;
    return this.all;
  }
}
