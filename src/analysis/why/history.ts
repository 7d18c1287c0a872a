import { setImmediate as nextTurn } from 'node:timers/promises';
import type { LogIndex } from '../../index/log-index.ts';
import type { Commit } from '../../io/git/commits.ts';
import { groupBy } from '../../model/collections.ts';
import { effectReader, type Effect } from '../changes/effects.ts';
import type { Hunk } from '../../formats/writes/write.ts';
import { bare, bareText } from './bare-text.ts';
import { CAUSE_WINDOW_MS } from '../why.ts';
import type { BareHunk } from './placing.ts';
import { sightingReader } from './sightings.ts';

/** One hunk of one call. */
export interface Revision {
  effect: Effect;
  path: string;
  hunk: Hunk;
}

const SLICE_MS = 8;

/** Gives a function to await in a long loop, so that keys are still answered. */
export function pacer(): () => Promise<void> | undefined {
  let due = performance.now() + SLICE_MS;
  return () =>
    performance.now() < due ? undefined : nextTurn().then(() => void (due = performance.now() + SLICE_MS));
}

export const isBefore = ({ at }: Effect, ms: number | undefined): boolean =>
  at === undefined || ms === undefined || at <= ms + CAUSE_WINDOW_MS;

const count = (text: string, part: string): number => (text.includes(part) ? text.split(part).length - 1 : 0);

/** All that the open sessions did to files, oldest first. */
export class History {
  readonly effects: readonly Effect[];
  readonly revisions: readonly Revision[];
  readonly sessionCount: number;
  readonly #seenBefore: ReturnType<typeof sightingReader>;
  readonly #revisionsBySession: Map<string, Revision[]>;
  readonly #bared = new Map<Revision, BareHunk>();
  readonly #bareAfters = new Map<Revision, string>();

  static async of(index: LogIndex): Promise<History> {
    const [effectOf, pace, effects] = [effectReader(index), pacer(), [] as Effect[]];
    for (const record of index.hasValues('turn') ? index.timeline.all.slice() : []) {
      const effect = index.valueOf('turn', record) !== '' && index.isRow(record) && effectOf(record);
      if (!effect) continue;
      effects.push(effect);
      await pace();
    }
    return new History(index, effects);
  }

  private constructor(index: LogIndex, effects: readonly Effect[]) {
    this.sessionCount = index.valuesOf('run').length;
    this.#seenBefore = sightingReader(index);
    this.effects = effects;
    this.revisions = effects.flatMap((effect) =>
      effect.writes.flatMap(({ path, hunks }) => hunks.map((hunk) => ({ effect, path, hunk }))),
    );
    this.#revisionsBySession = groupBy(this.revisions, ({ effect }) => effect.session);
  }

  /** The sessions that made a commit, or the one that it was rebased from. */
  makersOf({ hash, subject, authoredAt }: Commit): Set<string> {
    const makers = this.effects.filter((effect) =>
      effect.commits.some(
        (made) =>
          (made.hash !== undefined && hash.startsWith(made.hash)) ||
          (made.subject === subject &&
            isBefore(effect, authoredAt) &&
            authoredAt <= effect.endsAt! + CAUSE_WINDOW_MS),
      ),
    );
    return new Set(makers.map(({ session }) => session));
  }

  bareAfter(revision: Revision): string {
    if (!this.#bareAfters.has(revision)) this.#bareAfters.set(revision, bare(revision.hunk.after));
    return this.#bareAfters.get(revision)!;
  }

  /** For a whole file, what the session had seen of it stands for what it held before. */
  bared(revision: Revision): BareHunk {
    const { before, after, isFragment = false } = revision.hunk;
    if (!this.#bared.has(revision))
      this.#bared.set(revision, {
        before: bareText(before ?? this.#seenBefore(revision.effect.record, revision.path)),
        after: bareText(after),
        isFragment,
      });
    return this.#bared.get(revision)!;
  }

  /**
   * Whether, up to a time, a session took a bare text out as often as it put it in: so it moved the text, or
   * took it back. With `sign` -1, the other way round.
   */
  onlyMoved(session: string, text: string, until: number | undefined, sign: 1 | -1): boolean {
    const own = this.#revisionsBySession.get(session)!.filter(({ effect }) => isBefore(effect, until));
    if (!own.some((revision) => this.bared(revision)[sign > 0 ? 'before' : 'after'].joined.includes(text)))
      return false;
    const gains = own.map((revision) => {
      const { before, after } = this.bared(revision);
      const [was, now] = [count(before.joined, text), count(after.joined, text)];
      // A file may have been seen many times over.
      return sign * (revision.hunk.before === undefined ? Math.sign(now) - Math.sign(was) : now - was);
    });
    return gains.some((gain) => gain < 0) && gains.reduce((sum, gain) => sum + gain) <= 0;
  }
}
