import type { Store } from '../../ingest/store.ts';
import type { Card } from '../../render/card.ts';
import { layOut } from '../../render/layout.ts';
import { columnsFor, type RowStyle } from '../../render/row.ts';
import { gap, span, truncate, type Line } from '../../text/line.ts';
import type { EntryTable, ListModel, SessionTable, Size } from '../frame.ts';
import { GUTTER_CELLS, scrolledTo, SIDE_BY_SIDE_COLUMNS } from '../geometry.ts';
import type { Cards } from '../state/cards.ts';
import type { Cursor } from '../state/cursor.ts';
import type { Handle } from '../state/handle.ts';
import type { Pages } from '../state/pages.ts';
import { openingUnit, type Unit } from '../state/unit.ts';
import { emptyBlocks } from './empty.ts';
import { queryModel, queryRemark, type QueryNeeds } from './query-bar.ts';
import { sessionTable, type TableNeeds } from './session-table.ts';
import type { View } from './view.ts';

interface Needs extends QueryNeeds, TableNeeds {
  store: Store;
  cards: Cards;
  pages: Pages;
}

interface Split {
  rows: Size;
  preview?: { side: 'right' | 'below'; size: Size };
}

const LEAST_ROWS_FOR_PREVIEW = 12;
/** Rows say how long ago in days, so the clock need not move for every frame. */
const CLOCK_STEP_MS = 600_000;

/** Shares the room between the rows and the selected entry. `above` lines of it are taken already. */
function split({ width, height: full }: Size, above: number, count: number, unit: Unit): Split {
  const height = Math.max(0, full - above);
  if (count > 0 && width >= SIDE_BY_SIDE_COLUMNS) {
    const left = Math.floor(width * (unit === 'sessions' ? 0.6 : 0.58));
    return {
      rows: { width: left, height },
      preview: { side: 'right', size: { width: width - left - 4, height } },
    };
  }
  if (count === 0 || height < LEAST_ROWS_FOR_PREVIEW) return { rows: { width, height } };
  const upper =
    unit === 'sessions'
      ? Math.min(count * 2 + 1, Math.floor(full * 0.6) - above)
      : Math.min(Math.max(3, count), Math.floor((full - 1) / 2) - above);
  return {
    rows: { width, height: upper },
    preview: { side: 'below', size: { width: width - 2, height: height - upper - 1 } },
  };
}

const signatureOf = ({ width, columns, now, pattern }: RowStyle): string =>
  `${width} ${columns.time} ${columns.subject} ${Math.floor(now / CLOCK_STEP_MS)} ${pattern}`;

/** The rows, newest first, with the selected entry beside them or under them. */
export class ListView implements View {
  readonly scope = 'list';
  readonly walk: Cursor;
  page = 1;
  readonly #needs: Needs;
  readonly #openingQuery: string;
  /** Whether the rows are sessions or entries follows from the log, until that has loaded or a key is pressed on it. */
  #isUndecided = true;
  #top = 0;
  #last: { selected: Handle | undefined; row: number } = { selected: undefined, row: 0 };
  #style: RowStyle | undefined;

  constructor(needs: Needs) {
    this.#needs = needs;
    this.walk = needs.cursor;
    this.#openingQuery = needs.query.text;
  }

  move(by: number): void {
    this.walk.move(by);
  }

  sync(): void {
    const { store, prompts, query } = this.#needs;
    const { top, isQueryOpen } = prompts;
    const isLoading = store.isLoading || store.hasOpenPipe;
    this.#isUndecided &&= this.walk.isUnclaimed && !query.sample;
    if (this.#isUndecided) query.show(openingUnit(store.index, this.#openingQuery));
    this.#isUndecided &&= isLoading || store.index.rowCount === 0;
    this.walk.sync({ isLoading, isQueryOpen, isFormOpen: top !== undefined && !isQueryOpen });
  }

  fit(room: Size): ListModel {
    const remarks = this.#remarks(room);
    const { unit, matches } = this.#needs.query;
    const { rows: size, preview } = split(room, remarks.length, matches.length, unit);
    this.#keepCursorStill();
    return {
      type: 'list',
      query: queryModel(this.#needs),
      remarks,
      table: unit === 'sessions' ? this.#sessions(size) : this.#entries(size),
      size,
      preview: preview && { side: preview.side, lines: this.#preview(preview.size) },
    };
  }

  #remarks({ width, height }: Size): Line[] {
    const { store, query, cards } = this.#needs;
    const remark = height > 3 ? cards.mask(queryRemark(query)) : '';
    const lines: Line[] = remark ? [[span(remark, 'warn')]] : [];
    const empty =
      query.matches.length === 0
        ? [[], ...layOut(emptyBlocks(store, query.matches), { width: width - 4 })]
        : [];
    return [...lines, ...empty].slice(0, height).map((line) => [gap(3), ...line]);
  }

  /** Rows that arrive above the cursor must not push it down the screen, unless the newest are in sight anyway. */
  #keepCursorStill(): void {
    const { selected, row } = this.walk;
    if (selected?.is(this.#last.selected) && this.#top > 0) this.#top += row - this.#last.row;
    this.#last = { selected, row };
  }

  #sessions({ height }: Size): SessionTable {
    const { store, query } = this.#needs;
    const { top, ...table } = sessionTable(this.#needs, query.matches, {
      top: this.#top,
      row: this.walk.row,
      height,
    });
    [this.#top, this.page] = [top, Math.max(1, table.rows.length)];
    const hasProjects = store.index.valuesOf('folder').length > 1;
    return { unit: 'sessions', ...table, hasProjects, pattern: query.matches.search.highlight };
  }

  #entries({ width, height }: Size): EntryTable {
    const { query, cards, marks } = this.#needs;
    const { matches } = query;
    const { row } = this.walk;
    this.#top = scrolledTo(this.#top, row, (this.page = height), matches.length);
    const rows = Array.from({ length: Math.min(height, matches.length - this.#top) }, (_, at) => {
      const handle = matches.at(this.#top + at)!;
      return {
        id: String(matches.length - this.#top - at),
        card: cards.get(handle)?.card,
        isSelected: this.#top + at === row,
        isMarked: marks.has(handle.key),
      };
    });
    const shown = rows.flatMap(({ card }) => card ?? []);
    return { unit: 'entries', rows, style: this.#styleFor(shown, width - GUTTER_CELLS) };
  }

  /** The same object for as long as it would draw the same rows, so that they are not drawn again. */
  #styleFor(shown: readonly Card[], width: number): RowStyle {
    const { query, highlight } = this.#needs.query.matches.search;
    const now = Date.now();
    const columns = columnsFor(shown, width, now);
    const isOneIssue = shown.every(
      ({ step }) => step.issues?.[0] && step.issues[0] === shown[0]!.step.issues?.[0],
    );
    if (isOneIssue && query.terms.some(({ field, isNegated }) => field === 'issue' && !isNegated))
      columns.subject = 0;
    const style = { columns, width, now, pattern: highlight };
    if (!this.#style || signatureOf(this.#style) !== signatureOf(style)) this.#style = style;
    return this.#style;
  }

  #preview({ width, height }: Size): Line[] {
    const { pages, query } = this.#needs;
    const page = { width, pattern: query.matches.search.highlight };
    const lines = pages.linesOf(this.walk.selected, page).slice(0, height + 1);
    return lines.length <= height
      ? lines
      : [
          ...lines.slice(0, height - 1),
          truncate([span(`… ${query.unit === 'sessions' ? 'D' : 'Enter'} for the rest`, 'dim')], width),
        ];
  }
}
