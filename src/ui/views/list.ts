import type { Card } from '../../render/card.ts';
import { layOut } from '../../render/layout.ts';
import { columnsFor, rowLine } from '../../render/row.ts';
import { fit, gap, selected, span, truncate, type Line } from '../../text/line.ts';
import { drawingCache } from '../cards.ts';
import type { Session } from '../session.ts';
import { scrolledTo, type EntryWalk, type View } from '../view.ts';
import { DetailView } from './detail.ts';
import { emptyBlocks } from './empty.ts';
import { entryPages } from './entry-page.ts';
import { queryLine, queryRemark } from './query-line.ts';

const SIDE_BY_SIDE_COLUMNS = 130;
const LEAST_ROWS_FOR_PREVIEW = 12;

/** The two cells before a row, for the cursor and the mark. */
export function gutter({ review, store }: Session, record: number, isSelected: boolean): Line {
  const isMarked = review.marks.has(store.index.records.key[record]!);
  return [span(isSelected ? '▸' : ' ', 'accent'), span(isMarked ? '●' : ' ', 'warn')];
}

/** The rows, newest first, with the selected entry beside them or under them. */
export class ListView implements View {
  readonly name = 'list';
  readonly entries: EntryWalk;
  page = 1;
  readonly #session: Session;
  readonly #pageOf: ReturnType<typeof entryPages>;
  readonly #cachedRow = drawingCache();
  #top = 0;
  #last: { record: number | undefined; row: number } = { record: undefined, row: 0 };

  constructor(session: Session) {
    this.#session = session;
    this.entries = session.cursor;
    this.#pageOf = entryPages(session);
  }

  title(width: number): Line {
    return queryLine(this.#session, width);
  }

  move(by: number): void {
    this.#session.cursor.move(by);
  }

  open(): void {
    if (this.entries.selected !== undefined)
      this.#session.views.push(new DetailView(this.#session, this.entries));
  }

  draw(width: number, fullHeight: number): Line[] {
    const session = this.#session;
    const remark = queryRemark(session);
    const above = remark && fullHeight > 3 ? [[gap(3), span(session.cards.mask(remark), 'warn')]] : [];
    const height = fullHeight - above.length;
    if (session.selection.rows.length === 0) {
      return [
        ...above,
        [],
        ...Array.from(layOut(emptyBlocks(session), { width: width - 4 }), (line) => [gap(3), ...line]),
      ];
    }
    if (width >= SIDE_BY_SIDE_COLUMNS) {
      const listWidth = Math.floor(width * 0.58);
      const [rows, preview] = [this.#rows(listWidth, height), this.#preview(width - listWidth - 4, height)];
      const across = (at: number): Line => [
        ...(rows[at] ?? [gap(listWidth)]),
        span(' │ ', 'dim'),
        ...(preview[at] ?? []),
      ];
      return [...above, ...Array.from({ length: height }, (_, at) => across(at))];
    }
    if (height < LEAST_ROWS_FOR_PREVIEW) return [...above, ...this.#rows(width, height)];
    const listHeight = Math.min(
      Math.max(3, session.selection.rows.length),
      Math.floor((fullHeight - 1) * 0.5) - above.length,
    );
    const rows = this.#rows(width, listHeight);
    while (rows.length < listHeight) rows.push([]);
    const preview = this.#preview(width - 2, height - listHeight - 1).map((line) => [gap(1), ...line]);
    return [...above, ...rows, [span('─'.repeat(width), 'dim')], ...preview];
  }

  #preview(width: number, height: number): Line[] {
    const { card } = this.#session;
    const lines = card ? this.#pageOf(card, width).slice(0, height + 1) : [];
    return lines.length <= height
      ? lines
      : [...lines.slice(0, height - 1), truncate([span('… Enter for the rest', 'dim')], width)];
  }

  #rows(width: number, height: number): Line[] {
    const session = this.#session;
    const { cursor, selection, cards } = session;
    const { rows, highlight: pattern, query } = selection;
    const { row } = cursor;
    // Rows that arrive above the cursor must not push it down the screen, unless the newest are in sight anyway.
    if (cursor.selected === this.#last.record && this.#top > 0) this.#top += row - this.#last.row;
    this.#last = { record: cursor.selected, row };
    this.#top = scrolledTo(this.#top, row, (this.page = height), rows.length);

    const records = Array.from(
      { length: Math.min(height, rows.length - this.#top) },
      (_, at) => rows[rows.length - 1 - this.#top - at]!,
    );
    const shown = records.map((record) => cards.get(record));
    const present = shown.filter((card) => card !== undefined);
    const now = Date.now();
    const columns = columnsFor(present, width - 2, now);
    const isOneIssue = present.every(
      ({ entry }) => entry.issue_id && entry.issue_id === present[0]!.entry.issue_id,
    );
    if (isOneIssue && query.terms.some(({ field, isNegated }) => field === 'issue' && !isNegated))
      columns.subject = 0;

    const signature = `${width} ${columns.time} ${columns.subject} ${Math.floor(now / 600_000)} ${pattern}`;
    const lineOf = (card: Card): Line =>
      this.#cachedRow(card, signature, () =>
        fit(rowLine(card, { columns, width: width - 2, now, pattern }), width - 2),
      );
    return records.map((record, at) => {
      const line = shown[at] ? lineOf(shown[at]) : [gap(width - 2)];
      const isSelected = record === cursor.selected;
      return [...gutter(session, record, isSelected), ...(isSelected ? selected(line) : line)];
    });
  }
}
