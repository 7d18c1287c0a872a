import { dirname, isAbsolute } from 'node:path';
import { KnownPaths } from '../../io/known-paths.ts';
import { isWithin, realPath, statIfPresent, type Context } from '../../io/paths.ts';
import type { Entry } from '../../model/entry.ts';
import { fileError, type Problem } from '../../model/errors.ts';
import { counted } from '../../text/format.ts';

import type { Batch, Input, Source } from '../source.ts';
import { agentFolders, projectTest, transcriptsUnder } from './locate.ts';
import { PrivateLabels, sessionOf, type Whence } from './private-labels.ts';
import { TranscriptFile } from './transcript-file.ts';

/** Files written this recently may belong to a running agent: they are watched, and kept ready to read on. */
const LIVE_MS = 15 * 60_000;
const MOST_LIVE_FILES = 16;
/** Listing thousands of files is not free, so between listings only the live ones are looked at. */
const LISTING_MS = 2000;
/** The first batch holds up to this much of the newest file, so that its last turns are on the first screen. */
const FIRST_BATCH_BYTES = 4 * 2 ** 20;

const MOST_NAMED = 20;

interface Pending {
  file: TranscriptFile;
  size: number;
  time: number;
  version: string;
}

/** Transcript files, folders of them and the agents' own folders, as one source. */
export class TranscriptSource implements Source {
  readonly revises = true;
  readonly privateLabels: NonNullable<Source['privateLabels']>;
  readonly #inputs: readonly Input[];
  /** The inputs, under every name that they have had. */
  readonly #named: readonly string[];
  readonly #known: KnownPaths;
  readonly #agentFolders: readonly string[];
  readonly #isInProject: (cwd: string) => boolean;
  readonly #labels: PrivateLabels;
  readonly #files = new Map<string, TranscriptFile>();
  readonly #live = new Set<TranscriptFile>();
  readonly #sessions = new Map<string, TranscriptFile>();
  #folderProblems: Problem[] = [];
  #nextListing = 0;
  #isFirstBatch = true;

  constructor(inputs: readonly Input[], context: Context & { transcripts: boolean }) {
    this.#inputs = inputs;
    this.#known = new KnownPaths(context.env);
    this.#named = inputs.flatMap(({ path }) => [path, ...this.#known.namesOf(realPath(path))]);
    this.#agentFolders = context.transcripts ? agentFolders(context.env) : [];
    this.#isInProject = context.transcripts ? projectTest(context) : () => false;
    this.#labels = new PrivateLabels(context.env);
    this.privateLabels = {
      path: this.#labels.path,
      copiesOf: (entries) => this.#copiesOf(entries),
      copiesFor: (label) => this.#labels.copiesFor(label),
    };
    for (const input of inputs) {
      if (input.type !== 'json') continue;
      const isPiped = !statIfPresent(input.path)?.isFile();
      this.#files.set(input.path, new TranscriptFile(input.path, isPiped ? input.file : undefined));
      if (!isPiped) input.file.close();
    }
  }

  *read(): Generator<Batch> {
    const path = this.#inputs[0]?.path ?? 'transcripts';
    let held: Entry[] = [];
    const stored = [...this.#labels.read()];
    const pending = this.#changedFiles();
    const total = pending.reduce((sum, { size }) => sum + size, 1);
    let done = 0;
    for (const { file, size, time, version } of pending) {
      file.version = version;
      for (const [entries, share] of this.#readFile(file)) {
        held = held.concat(
          entries,
          entries.flatMap(({ id }) => this.#labels.on(id)),
        );
        if (this.#isFirstBatch && share < 1 && share * size < FIRST_BATCH_BYTES) continue;
        this.#isFirstBatch &&= held.length === 0;
        yield { path, entries: held.splice(0), progress: (done + share * size) / total };
      }
      this.#keepOrForget(file, time);
      done += size;
      if (!this.#isFirstBatch) yield { path, entries: held.splice(0), progress: done / total };
    }
    held = held.concat(this.#wanted(stored));
    if (held.length > 0) yield { path, entries: held, progress: 1 };
  }

  isReplaced(): boolean {
    return false;
  }

  folders(): string[] {
    return [dirname(this.#labels.path), ...Array.from(this.#live, ({ path }) => dirname(path))];
  }

  pendingProblems(): Problem[] {
    return [
      ...this.#folderProblems,
      ...this.#labels.problems,
      ...[...this.#files.values()].flatMap((file) => (this.#isStranger(file) ? [] : file.problems)),
    ];
  }

  notes(): string[] {
    const unknown = [...this.#files.values()].flatMap((file) => [...file.unknownTypes]);
    const count = unknown.reduce((sum, [, times]) => sum + times, 0);
    const types = [...new Set(unknown.map(([type]) => type))].slice(0, 8).join(', ');
    const notes =
      count === 0 ? [] : [`${counted(count, 'transcript record')} of unknown type passed over (${types})`];
    const strangers = [...this.#files.values()].filter((file) => this.#isStranger(file));
    const named = strangers
      .slice(0, MOST_NAMED)
      .map(({ path, problems }) => `${path}: ${problems[0]!.message}`);
    notes.push(
      ...named,
      ...(strangers.length > MOST_NAMED
        ? [`${counted(strangers.length - MOST_NAMED, 'more transcript')} could not be read`]
        : []),
    );
    const isEmpty = this.#agentFolders.length > 0 && this.#sessions.size === 0;
    return isEmpty ? [...notes, `no transcripts of this project in ${this.#agentFolders.join(', ')}`] : notes;
  }

  close(): void {
    this.#files.clear();
  }

  /** An unreadable file in an agent's folder may be any project's, so it is named but is not this log's problem. */
  #isStranger({ problems, cwd, path }: TranscriptFile): boolean {
    return problems.length > 0 && cwd === '' && this.#agentFolders.length > 0 && !this.#isNamed(path);
  }

  #isNamed(path: string): boolean {
    return this.#named.some((named) => isWithin(path, named));
  }

  /** Labels on what is open, and the copies that stand in for transcripts that are gone. */
  #wanted(stored: readonly [Entry, Whence][]): Entry[] {
    const isGone = ({ transcript, cwd }: Whence): boolean =>
      (this.#isNamed(transcript) || this.#isInProject(cwd)) && !statIfPresent(transcript);
    const entries: Entry[] = [];
    for (const [entry, whence] of stored) {
      const isOpen = this.#sessions.has(whence.sessionId);
      if (isOpen ? entry.kind === 'label' : isGone(whence)) entries.push(entry);
    }
    return entries;
  }

  #copiesOf(entries: readonly Entry[]): Entry[] {
    const files = entries.map((entry) => this.#sessions.get(sessionOf(entry)));
    for (const file of new Set(files)) {
      for (const path of file ? [file.path, file.cwd].filter(isAbsolute) : [])
        this.#known.add(realPath(path));
    }
    return entries.map((entry, at) => {
      const file = files[at];
      return file
        ? { ...entry, extra: { ...entry.extra, cwd: file.cwd, transcript: realPath(file.path) } }
        : entry;
    });
  }

  #list(): Iterable<TranscriptFile> {
    const start = performance.now();
    if (start < this.#nextListing) return [...this.#live];
    this.#folderProblems = [];
    const onUnreadable = (path: string, error: unknown): unknown =>
      this.#folderProblems.push({ path, message: fileError('read', 'it', error).message });
    for (const folder of [
      ...this.#inputs.flatMap((input) => (input.type === 'folder' ? input.path : [])),
      ...this.#agentFolders,
    ]) {
      for (const path of transcriptsUnder(folder, onUnreadable))
        if (!this.#files.has(path)) this.#files.set(path, new TranscriptFile(path));
    }
    this.#nextListing = this.#files.size <= MOST_LIVE_FILES ? 0 : start + LISTING_MS + this.#files.size * 4;
    return this.#files.values();
  }

  #changedFiles(): Pending[] {
    const changed = Array.from(this.#list(), (file) => {
      const { ino = 0, size = 0, mtimeMs = 0 } = statIfPresent(file.path) ?? {};
      const version = `${ino} ${size} ${mtimeMs}`;
      if (!file.isPiped && !file.version.startsWith(`${ino} `)) file.forget();
      // What was read of a deleted file stays; a pipe has no file, and is asked every time.
      return (ino === 0 ? file.isPiped : version !== file.version)
        ? [{ file, size, time: mtimeMs, version }]
        : [];
    });
    return changed
      .flat()
      .toSorted((left, right) => right.time - left.time || (left.file.path < right.file.path ? 1 : -1));
  }

  *#readFile(file: TranscriptFile): Generator<[Entry[], number]> {
    try {
      const isAsked = this.#agentFolders.length === 0 || this.#isNamed(file.path);
      for (const slice of file.read(isAsked ? undefined : this.#isInProject)) {
        for (const entry of slice[0])
          if (entry.kind === 'llm_call') this.#sessions.set(sessionOf(entry), file);
        yield slice;
      }
    } catch (error) {
      file.problems = [
        {
          path: file.path,
          message: fileError('read', file.path, error).message.replace(`${file.path} `, ''),
        },
      ];
    }
  }

  #keepOrForget(file: TranscriptFile, time: number): void {
    const isLive = file.isPiped || this.#files.size <= MOST_LIVE_FILES || Date.now() - time < LIVE_MS;
    if (isLive && this.#live.size < MOST_LIVE_FILES) this.#live.add(file);
    if (!this.#live.has(file)) file.forget();
  }
}
