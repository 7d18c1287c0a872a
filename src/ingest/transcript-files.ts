import { fstatSync } from 'node:fs';
import type { Input } from '../formats/format.ts';
import { agentFolders, filesUnder, mayBeTranscript } from '../formats/transcripts/locate.ts';
import { isInProject, projectAt, type Project } from '../formats/transcripts/project.ts';
import { sumOfOmissions, type Omissions } from '../formats/transcripts/omissions.ts';
import { changeSince } from '../io/file-mark.ts';
import { KnownPaths } from '../io/known-paths.ts';
import { isWithin, realPath, statIfPresent, type Context } from '../io/paths.ts';
import { tally } from '../model/collections.ts';
import { fileError, type Problem } from '../model/errors.ts';
import { movedNote, unknownTypesNote, unreadableNotes } from './transcript-notes.ts';
import type { TranscriptReport, TranscriptRequest } from './transcript-report.ts';
import { stampIfSettled, type Stamp } from '../io/stamp.ts';

/** Listing thousands of files is not free, so between listings only the live ones are looked at. */
const LISTING_MS = 2000;
const FEW_FILES = 16;

export interface Scope {
  /** Adds the agents' own transcripts: this project's, or with `allProjects` every one. */
  transcripts: boolean;
  allProjects: boolean;
}

/** What is opened beside the transcripts, in other ways. */
export interface Others {
  /** Which the listing of a folder passes over. */
  paths: Set<string>;
  databases: { readonly hasSessions: boolean }[];
  /** About those that could not be. */
  notes: string[];
}

export interface TranscriptFile {
  request: TranscriptRequest;
  /** Undefined until it has been read. */
  report?: TranscriptReport;
}

export interface Grown {
  file: TranscriptFile;
  size: number;
  time: number;
  stamp: Stamp | undefined;
}

/** Which transcripts there are: those named, those in named folders, and the agents' own of this project. */
export class TranscriptFiles {
  /** A file that was read has been rewritten or deleted. */
  isAnyReplaced = false;
  readonly #files = new Map<string, TranscriptFile>();
  readonly #folders: readonly string[];
  readonly #agentFolders: readonly string[];
  readonly #project: Project | undefined;
  /** The inputs, under every name that they have had. */
  readonly #named: readonly string[];
  readonly #others: Others;
  #folderProblems: Problem[] = [];
  #nextListing = 0;

  constructor(inputs: readonly Input[], context: Context & Scope & { others: Others }) {
    this.#others = context.others;
    const known = new KnownPaths(context.env);
    this.#agentFolders = context.transcripts ? agentFolders(context.env) : [];
    this.#project = context.transcripts && !context.allProjects ? projectAt(context) : undefined;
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

  /** Whether any come from a folder, and are not named one by one. */
  get areListed(): boolean {
    return this.#folders.length > 0;
  }

  get areFew(): boolean {
    return this.#files.size <= FEW_FILES;
  }

  /** Whether a transcript that ran in a folder was asked for, whether or not it still exists. */
  covers(path: string, folder: string): boolean {
    if (this.#isNamed(path)) return true;
    return this.#project ? isInProject(this.#project, { folder }) : this.#agentFolders.length > 0;
  }

  /** The files with something new, the newest first. Between listings, only those among `live`. */
  grown(live: Iterable<TranscriptFile>): Grown[] {
    const now = Date.now();
    const grown = [...(this.#list() ?? live)].flatMap((file): Grown[] => {
      const { request, report } = file;
      if (report && !report.mark) return [];
      const handle = request.fd === undefined ? request : { fd: request.fd };
      const change = report?.mark ? changeSince(report.mark, handle) : 'grown';
      if (change === 'replaced') request.searchedTo = undefined;
      if (change === 'replaced' && report?.format) this.isAnyReplaced = true;
      else if (change !== 'same') {
        const stats = request.fd === undefined ? statIfPresent(request.path) : fstatSync(request.fd);
        if (stats)
          return [{ file, size: stats.size, time: stats.mtimeMs, stamp: stampIfSettled(stats, now) }];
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
    const reports = this.#reports;
    const strangers = [...this.all].flatMap((file) =>
      this.#isStranger(file) ? file.report!.problems[0]! : [],
    );
    const isEmpty =
      this.#agentFolders.length > 0 &&
      !reports.some(({ format }) => format) &&
      !this.#others.databases.some(({ hasSessions }) => hasSessions);
    const others = reports.some(({ elsewhereTo }) => elsewhereTo)
      ? "; --all-projects opens the other projects'"
      : '';
    const whose = this.#project ? 'transcripts of this project' : 'transcripts';
    const where = this.#agentFolders.filter(statIfPresent).join(', ') || "any coding agent's folder";
    return [
      ...unknownTypesNote(
        sumOfOmissions(reports.flatMap(({ omissions }) => (omissions.unknown.size > 0 ? omissions : []))),
      ),
      ...unreadableNotes(strangers),
      ...this.#others.notes,
      ...(isEmpty ? [`no ${whose} in ${where}${others}`] : []),
      ...(this.#project ? movedNote(this.#project, reports) : []),
    ];
  }

  omissions(): Omissions {
    const reports = this.#reports;
    const sum = sumOfOmissions(reports.map(({ omissions }) => omissions));
    for (const stray of reports.flatMap(({ strays }) => strays)) tally(sum.left_out, stray);
    return sum;
  }

  get #reports(): TranscriptReport[] {
    return [...this.all].flatMap(({ report }) => report ?? []);
  }

  /** An unreadable file in an agent's folder may be any project's, so it is named but is not this log's problem. */
  #isStranger({ request, report }: TranscriptFile): boolean {
    return (
      !report?.format && !report?.place && Boolean(report?.problems.length) && !this.#isNamed(request.path)
    );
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
      [...filesUnder(folder, mayBeTranscript, onUnreadable)].toSorted(),
    )) {
      if (this.#files.has(path) || this.#others.paths.has(path)) continue;
      this.#files.set(path, {
        request: { path, project: this.#isNamed(path) ? undefined : this.#project },
      });
    }
    this.#nextListing = this.areFew ? 0 : start + LISTING_MS + this.#files.size * 4;
    return this.all;
  }
}
