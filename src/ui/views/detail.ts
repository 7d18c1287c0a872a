import type { LazyLines } from '../../text/wrap.ts';
import type { DetailModel, Size } from '../frame.ts';
import { clamp } from '../geometry.ts';
import type { Handle } from '../state/handle.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import type { Direction, Walk } from '../state/walk.ts';
import type { View } from './view.ts';

type Needs = Uses<'cards' | 'pages' | 'query' | 'marks'>;

/** Lines kept in sight above a match that was jumped to. */
const CONTEXT_LINES = 2;

/** One entry at full size. It walks the entries of the view that it was opened from. */
export class DetailView implements View {
  readonly scope = 'detail';
  readonly walk: Walk;
  page = 20;
  readonly #needs: Needs;
  readonly #opener: View;
  #width = 78;
  #top = 0;
  #match = -1;
  #entry: Handle | undefined;

  constructor(needs: Needs, opener: View) {
    this.#needs = needs;
    this.#opener = opener;
    this.walk = opener.walk!;
    this.#entry = this.walk.selected;
  }

  get pattern(): RegExp | undefined {
    return this.#opener.pattern ?? this.#needs.query.matches.search.highlight;
  }

  sync(): void {
    const { selected } = this.walk;
    if (selected && !selected.is(this.#entry)) [this.#entry, this.#top, this.#match] = [selected, 0, -1];
  }

  move(by: number): void {
    const wanted = this.#top + by;
    this.#top = clamp(wanted, 0, this.#lines.count(Math.max(0, wanted) + this.page) - this.page);
  }

  /** Goes round at the end. */
  findMatch(direction: Direction): void {
    if (!this.pattern) throw new Refusal('Press / and type a word first');
    const lines = this.#lines;
    const hasMatch = (at: number): boolean =>
      lines.slice(at, at + 1)[0]!.some(({ tone }) => tone === 'match');
    const search = (from: number): number => {
      for (let at = from; at >= 0 && lines.count(at + 1) > at; at += direction) if (hasMatch(at)) return at;
      return -1;
    };
    const isInSight = this.#match >= this.#top && this.#match < this.#top + this.page;
    let found = search(isInSight ? this.#match + direction : this.#top);
    if (found < 0) found = search(direction === 1 ? 0 : lines.count() - 1);
    if (found < 0) throw new Refusal('No match in this view; v shows the raw entry');
    this.#match = found;
    this.move(found - CONTEXT_LINES - this.#top);
  }

  fit({ width, height }: Size): DetailModel {
    const { cards, pages, marks } = this.#needs;
    [this.#width, this.page] = [width - 2, height];
    this.move(0);
    const lines = this.#lines.slice(this.#top, this.#top + height + 1);
    return {
      type: 'detail',
      card: cards.get(this.walk.selected)?.card,
      isRaw: pages.isRaw,
      marked: marks.size,
      lines: lines.slice(0, height),
      top: this.#top,
      hasMore: lines.length > height,
      match: this.#match,
    };
  }

  get #lines(): LazyLines {
    return this.#needs.pages.linesOf(this.walk.selected, { width: this.#width, pattern: this.pattern });
  }
}
