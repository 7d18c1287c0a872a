import { isAbsolute, join } from 'node:path';
import { BEADS, stepOf } from '../formats/beads/step.ts';
import { keepInMemory } from '../index/body-home.ts';
import type { LogIndex } from '../index/log-index.ts';
import type { Origin, PrivateHome } from '../index/origin.ts';
import { idleBuilder } from '../index/segment-builder.ts';
import { changeSince, type FileMark } from '../io/file-mark.ts';
import { atStart, JsonFile, objectsIn } from '../io/json/json-file.ts';
import { KnownPaths } from '../io/known-paths.ts';
import { isWithin, realPath, statIfPresent, statInput, type Context } from '../io/paths.ts';
import { dataFolder } from '../io/user-folders.ts';
import { entryOf } from '../model/beads-shape.ts';
import { toEntry, type Entry } from '../model/entry.ts';
import type { Problem } from '../model/errors.ts';
import { keyOf } from '../model/hash.ts';
import { is, type Step } from '../model/step.ts';
import { asObject, asText } from '../text/json.ts';
import type { TranscriptFiles } from './transcript-files.ts';

const pathIn = (env: NodeJS.ProcessEnv): string => join(dataFolder(env), 'transcript-labels.jsonl');

/** Whether a path once held a transcript with a labelled step, whose copy can stand in for it. */
export function hadLabelled(path: string, { env }: Context): boolean {
  const names = new KnownPaths(env).namesOf(realPath(path));
  return objectsIn(pathIn(env)).some(({ extra }) =>
    names.some((name) => isWithin(asText(asObject(extra).transcript), name)),
  );
}

interface Options extends Context {
  index: LogIndex;
  rankOf: (path: string) => number;
  /** Shared with the transcripts, whose own steps replace a copy. */
  reviser: object;
}

/** The user's labels on transcripts, each after a copy of what it judged. One file serves every project. */
export class PrivateLabels {
  readonly path: string;
  readonly problems: Problem[] = [];
  readonly #options: Options;
  readonly #cursor = atStart();
  #mark: FileMark | undefined;
  #origin: Origin | undefined;
  /** Labels whose parents are not in the index, which are mostly other projects'. */
  #waiting: { label: Step; parentKey: number }[] = [];
  /** By the id of a label, and of a step for its latest: a copy, and then those of its calls. */
  readonly #copies = new Map<string, readonly Step[]>();
  /** The ids of the copies that have not been weighed as stand-ins yet. */
  readonly #unweighed = new Set<string>();

  /** By its real path, whether each agent's database has been read. */
  readonly #databases = new Map<string, boolean>();
  #files: TranscriptFiles | undefined;

  constructor(options: Options) {
    this.#options = options;
    this.path = pathIn(options.env);
  }

  /** The home of the labels on one transcript's steps. A copy that stands in already says where it came from. */
  homeFor(transcript?: string, folderOf: (session: string) => string = () => ''): PrivateHome {
    const copiesOf = (steps: readonly Step[]): Entry[] => {
      if (transcript === undefined) return steps.map(entryOf);
      const known = new KnownPaths(this.#options.env);
      const folders = steps.map(({ session = '' }) => folderOf(session));
      for (const path of new Set([transcript, ...folders])) if (isAbsolute(path)) known.add(realPath(path));
      const real = realPath(transcript);
      return steps
        .map(entryOf)
        .map((entry, at) => ({ ...entry, extra: { ...entry.extra, cwd: folders[at], transcript: real } }));
    };
    // A label that was written to another file has no place among the copies, and goes by the latest.
    const copiesFor = (label: Step): readonly Step[] | undefined =>
      this.#copies.get(label.id) ?? (is(label, 'label') ? this.#copies.get(label.body.target) : undefined);
    return { type: 'private', path: this.path, copiesOf, copiesFor };
  }

  /** Reads what was appended since the last call. False if the file was replaced. */
  read(): boolean {
    const { path } = this;
    const change = this.#mark ? changeSince(this.#mark, { path }) : statInput(path) ? 'grown' : 'same';
    if (change !== 'grown') return change === 'same';
    const file = new JsonFile(path);
    this.#mark = file.mark;
    try {
      for (const { objects, problems } of file.read(this.#cursor)) {
        for (const problem of problems) this.problems.push(problem);
        for (const object of objects) this.#add(stepOf(toEntry(object)));
      }
    } finally {
      file.close();
    }
    return true;
  }

  /** Indexes the labels whose parents have arrived. */
  attach(): void {
    const [due, keys] = [[] as Step[], new Set<number>()];
    this.#waiting = this.#waiting.filter(({ label, parentKey }) => {
      if (!keys.has(parentKey) && !this.#options.index.has(parentKey)) return true;
      due.push(label);
      keys.add(keyOf(label.id));
      return false;
    });
    this.#index(due);
  }

  /** Nothing stands in until this database has been read too. */
  expect(database: string): void {
    this.#databases.set(realPath(database), false);
  }

  arrived(database: string): void {
    this.#databases.set(realPath(database), true);
    if (this.#files) this.standIn(this.#files);
  }

  /** Once all is read, indexes the copies of labelled steps that their transcripts no longer give. */
  standIn(files: TranscriptFiles): void {
    this.#files = files;
    if ([...this.#databases.values()].includes(false)) return;
    const { index } = this.#options;
    const missing = [...this.#unweighed]
      .filter((id) => !index.has(keyOf(id)))
      .map((id) => this.#copies.get(id)!);
    this.#unweighed.clear();
    const open = new Set(missing.length > 0 ? index.origins.flatMap(({ path }) => realPath(path)) : []);
    const isAskedFor = ([copy]: readonly Step[]): boolean => {
      const { transcript, cwd } = asObject(copy!.stored!.extra);
      const path = asText(transcript);
      // A database holds every project's sessions, and outlives those that are deleted.
      if (this.#databases.has(path)) return files.covers(path, asText(cwd));
      return open.has(path) || (files.covers(path, asText(cwd)) && !statIfPresent(path));
    };
    const labelled = new Set(this.#waiting.map(({ parentKey }) => parentKey));
    // The copy of a call is wanted with that of its turn, or for a label of its own.
    const isWanted = ([copy]: readonly Step[]): boolean =>
      copy!.parent === undefined || labelled.has(keyOf(copy!.id)) || !index.has(keyOf(copy!.parent));
    this.#index(missing.filter((copies) => isWanted(copies) && isAskedFor(copies)).map(([copy]) => copy!));
    this.attach();
  }

  #add(step: Step): void {
    if (is(step, 'label')) {
      const copies = this.#copies.get(step.body.target);
      if (copies) this.#copies.set(step.id, copies);
      this.#waiting.push({ label: step, parentKey: keyOf(step.body.target) });
      return;
    }
    const turn = this.#copies.get(step.parent ?? '');
    if (turn) this.#copies.set(step.parent!, [...turn.filter(({ id }) => id !== step.id), step]);
    this.#copies.set(step.id, [step]);
    this.#unweighed.add(step.id);
  }

  #index(steps: readonly Step[]): void {
    if (steps.length === 0) return;
    const { index, rankOf, reviser } = this.#options;
    const { path } = this;
    const origin = (this.#origin ??= {
      rank: rankOf(path),
      path,
      bodies: { format: BEADS },
      home: this.homeFor(),
      isVerbatim: false,
      reviser,
    });
    const builder = idleBuilder();
    for (const step of steps) builder.addCopy(step);
    const segment = builder.finish();
    index.add({ origin, segment, base: keepInMemory(origin.bodies, segment.bodies) });
  }
}
