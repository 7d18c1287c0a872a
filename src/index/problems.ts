import type { Problem } from '../model/errors.ts';
import { lineNumbersAt } from '../io/json/lines.ts';
import type { Origin } from './origin.ts';

/** A file of nothing but damage must not fill the memory. */
const MOST_LISTED = 100_000;

type Place = [origin: Origin, offset: number];

/** The problems met so far. Line numbers cost a pass over the file, so they are found only when asked for. */
export class ProblemList {
  count = 0;
  readonly #located: Problem[] = [];
  readonly #unlocated: [locate: () => Place, message: string][] = [];

  add(problem: Problem): void {
    if (++this.count <= MOST_LISTED) this.#located.push(problem);
  }

  /** The place is asked for late, since an entry moves when an earlier copy of it is loaded. */
  addAt(locate: () => Place, message: string): void {
    if (++this.count <= MOST_LISTED) this.#unlocated.push([locate, message]);
  }

  list(): Problem[] {
    const placed = this.#unlocated.map(([locate, message]) => ({ place: locate(), message }));
    placed.sort(({ place: left }, { place: right }) => left[0].rank - right[0].rank || left[1] - right[1]);
    const located = [...new Set(placed.map(({ place }) => place[0]))].flatMap((origin) => {
      const own = placed.filter(({ place }) => place[0] === origin);
      const lines = origin.isVerbatim
        ? lineNumbersAt(
            origin.bodies.fd!,
            own.map(({ place }) => place[1]),
          )
        : [];
      return own.map(({ message }, at) => ({ path: origin.path, line: lines[at], message }));
    });
    return [...located, ...this.#located];
  }
}
