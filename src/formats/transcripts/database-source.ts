import { dirname } from 'node:path';
import type { Database } from '../../io/sqlite.ts';
import { tally } from '../../model/collections.ts';
import { messageOf, type Problem } from '../../model/errors.ts';
import { keyOf } from '../../model/hash.ts';
import type { Step } from '../../model/step.ts';
import { toJson } from '../../text/exact-json.ts';
import type { Batch, Source } from '../format.ts';
import type { StoredSession, TranscriptFormat } from './format.ts';
import { noOmissions, sumOfOmissions, type Omissions } from './omissions.ts';
import { wholeStepOf } from './outline.ts';
import { Quotable } from './quote.ts';
import { Transcript } from './transcript.ts';

const NO_BYTES = Buffer.alloc(0);
const BATCH_STEPS = 100;

/** A session as it was last read. */
interface Read {
  folder: string;
  version: string;
  /** A digest of each step, by its id. */
  digests: Map<string, number>;
  problems: string[];
  omissions: Omissions;
}

/** An agent's database. Its rows change in place, so a session that has changed is read again as a whole. */
export class DatabaseSource implements Source {
  readonly revises = true;
  readonly #database: Database;
  readonly #format: TranscriptFormat;
  readonly #isWanted: (folder: string) => boolean;
  readonly #sessions = new Map<string, Read>();
  #failures: string[] = [];
  #hasLostSteps = false;

  constructor(database: Database, format: TranscriptFormat, isWanted: (folder: string) => boolean) {
    this.#database = database;
    this.#format = format;
    this.#isWanted = isWanted;
  }

  get hasSessions(): boolean {
    return this.#sessions.size > 0;
  }

  folderOf(session: string): string {
    return this.#sessions.get(session)?.folder ?? '';
  }

  *read(): Generator<Batch> {
    const database = this.#database;
    if (!database.hasChanged() && this.#failures.length === 0) return;
    this.#failures = [];
    const sessions = this.#attempt(() => this.#format.database!.sessionsIn(database))?.filter(({ folder }) =>
      this.#isWanted(folder),
    );
    if (!sessions) return;
    const ids = new Set(sessions.map(({ id }) => id));
    this.#hasLostSteps ||= [...this.#sessions.keys()].some((id) => !ids.has(id));
    for (const [at, session] of sessions.entries()) {
      const changed = this.#attempt(() => this.#changesIn(session)) ?? [];
      const progress = (at + 1) / sessions.length;
      // A session with no changes gives an empty batch, so that a pass over thousands can pause.
      for (let from = 0; from === 0 || from < changed.length; from += BATCH_STEPS) {
        const batch = changed.slice(from, from + BATCH_STEPS);
        yield {
          path: database.path,
          steps: batch.map(([, step]) => step),
          positions: batch.map(([place]) => place),
          progress,
        };
      }
    }
  }

  isReplaced = (): boolean => this.#hasLostSteps || this.#database.isReplaced();

  folders = (): string[] => [dirname(this.#database.path)];

  pendingProblems = (): Problem[] =>
    [...this.#failures, ...[...this.#sessions.values()].flatMap(({ problems }) => problems)].map(
      (message) => ({
        path: this.#database.path,
        message,
      }),
    );

  omissions = (): Omissions =>
    sumOfOmissions(Array.from(this.#sessions.values(), ({ omissions }) => omissions));

  close = (): void => this.#database.close();

  /** A part that cannot be read costs nothing else. */
  #attempt<Result>(read: () => Result): Result | undefined {
    try {
      return this.#database.snapshot(read);
    } catch (error) {
      this.#failures.push(messageOf(error).replace(`${this.#database.path} `, ''));
      return undefined;
    }
  }

  /** The steps that are new or have changed, each after its place. */
  #changesIn(session: StoredSession): [number, Step][] {
    const [before, version] = [this.#sessions.get(session.id), session.version()];
    if (before?.version === version) return [];
    const now: Read = {
      folder: session.folder,
      version,
      digests: new Map(),
      problems: [],
      omissions: noOmissions(),
    };
    const steps = this.#stepsOf(session, now);
    for (const step of steps) now.digests.set(step.id, keyOf(toJson(step)));
    this.#hasLostSteps ||= [...(before?.digests.keys() ?? [])].some((id) => !now.digests.has(id));
    this.#sessions.set(session.id, now);
    return [...steps.entries()].filter(([, { id }]) => now.digests.get(id) !== before?.digests.get(id));
  }

  #stepsOf(session: StoredSession, { problems, omissions }: Read): Step[] {
    const format = this.#format;
    const transcript = new Transcript(format.id);
    const [reader, source] = [format.reader(transcript), new Quotable(format.extractors, () => NO_BYTES)];
    for (const object of session.records((problem) => problems.push(problem))) {
      const fate = reader.add(object, (name, part) =>
        source.quote({ object, bytes: NO_BYTES, offset: 0 }, name, part),
      );
      if (fate !== 'read') tally(omissions[fate], format.typeOf(object) || '(no type)');
    }
    for (const stray of transcript.strays()) tally(omissions.left_out, stray);
    return transcript.drafts.take('all').map((draft) => wholeStepOf(draft, format));
  }
}
