import { shortId, verdictMark } from '../../render/row.ts';
import { grouped } from '../../text/format.ts';
import { gap, span, spread, type Line } from '../../text/line.ts';
import type { LazyLines } from '../../text/wrap.ts';
import type { Session } from '../session.ts';
import { clamp, type EntryWalk, type View } from '../view.ts';
import { entryPages } from './entry-page.ts';

/** Lines kept in sight above a match that was jumped to. */
const CONTEXT_LINES = 2;

/** One entry at full size. It walks the entries of the view that it was opened from. */
export class DetailView implements View {
  readonly name = 'detail';
  readonly entries: EntryWalk;
  page = 20;
  readonly #session: Session;
  readonly #pageOf: ReturnType<typeof entryPages>;
  #width = 78;
  #top = 0;
  #match = -1;
  #record: number | undefined;

  constructor(session: Session, entries: EntryWalk) {
    this.#session = session;
    this.entries = entries;
    this.#pageOf = entryPages(session);
  }

  title(width: number): Line {
    const { card, isRaw, review } = this.#session;
    const lines = this.#lines();
    if (!card || !lines) return [];
    const end = lines.count(this.#top + this.page + 1);
    const place = `lines ${grouped(this.#top + 1)}-${grouped(Math.min(end, this.#top + this.page))}${end > this.#top + this.page ? ', more ↓' : ', end'}`;
    const marks = review.marks.size > 0 ? span(`${grouped(review.marks.size)} marked  `, 'warn') : gap(0);
    return spread(
      [
        span('▸ ', 'accent'),
        span(shortId(card.entry.id), 'bold'),
        gap(1),
        verdictMark(card),
        span(isRaw ? ' raw JSON' : '', 'warn'),
      ],
      [marks, span(place, 'dim')],
      width,
    );
  }

  move(by: number): void {
    const wanted = this.#lines() ? this.#top + by : 0;
    this.#top = clamp(wanted, 0, Math.max(0, (this.#lines()?.count(wanted + this.page) ?? 0) - this.page));
  }

  /** Scrolls to the next line with a match, going round at the end. False if there is none. */
  nextMatch(direction: 1 | -1): boolean {
    const lines = this.#lines();
    if (!lines) return false;
    const hasMatch = (at: number): boolean =>
      lines.slice(at, at + 1)[0]!.some(({ tone }) => tone === 'match');
    const search = (from: number): number => {
      for (let at = from; at >= 0 && lines.count(at + 1) > at; at += direction) if (hasMatch(at)) return at;
      return -1;
    };
    const isInSight = this.#match >= this.#top && this.#match < this.#top + this.page;
    let found = search(isInSight ? this.#match + direction : this.#top);
    if (found < 0) found = search(direction === 1 ? 0 : lines.count() - 1);
    if (found < 0) return false;
    this.#match = found;
    this.move(found - CONTEXT_LINES - this.#top);
    return true;
  }

  draw(width: number, height: number): Line[] {
    [this.#width, this.page] = [width - 2, height];
    this.move(0);
    const lines = this.#lines()?.slice(this.#top, this.#top + height) ?? [
      [span('Nothing is left to show. Esc goes back.', 'dim')],
    ];
    return lines.map((line, at) => [span(this.#top + at === this.#match ? '▸' : ' ', 'warn'), ...line]);
  }

  #lines(): LazyLines | undefined {
    const record = this.entries.selected;
    if (record !== this.#record) [this.#record, this.#top, this.#match] = [record, 0, -1];
    const card = record === undefined ? undefined : this.#session.cards.get(record);
    return card && this.#pageOf(card, this.#width);
  }
}
