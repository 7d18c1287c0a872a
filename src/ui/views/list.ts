import type { Store } from '../../ingest/store.ts';
import { layOut } from '../../render/layout.ts';
import { grouped } from '../../text/format.ts';
import { gap, span, type Line } from '../../text/line.ts';
import type { ListModel, PreviewModel, RowModel, Size } from '../frame.ts';
import { SIDE_BY_SIDE_COLUMNS } from '../geometry.ts';
import type { Bursts } from '../state/bursts.ts';
import type { Cursor } from '../state/cursor.ts';
import type { Handle } from '../state/handle.ts';
import type { Pages } from '../state/pages.ts';
import type { Panes, Split } from '../state/split.ts';
import type { Summaries } from '../state/summaries.ts';
import { openingUnit, type Unit } from '../state/unit.ts';
import { dayName } from './days.ts';
import { emptyBlocks } from './empty.ts';
import { EntryStyles } from './entry-style.ts';
import { queryModel, queryRemark, type QueryNeeds } from './query-bar.ts';
import { sortedValue } from './sorted-value.ts';
import { rowsInSight, type Placed } from './table-window.ts';
import type { View } from './view.ts';

interface Needs extends QueryNeeds {
  store: Store;
  pages: Pages;
  summaries: Summaries;
  bursts: Bursts;
  split: Split;
}

/** On a lower list every line goes to a row. */
const LEAST_HEIGHT_FOR_HEADINGS = 3;
/** A change has its reason to show in its row and little in its detail, so below this width it takes the whole line. */
const CHANGES_SIDE_BY_SIDE_COLUMNS = 220;

/** The rows, with the selected entry beside them or under them. */
export class ListView implements View {
  readonly scope = 'list';
  readonly walk: Cursor;
  page = 1;
  readonly #needs: Needs;
  readonly #openingQuery: string;
  /** What the rows seem to be. That follows from the log, until it has loaded or a key is pressed on it. */
  #guess: Unit | undefined;
  #top = 0;
  #last: { selected: Handle | undefined; row: number } = { selected: undefined, row: 0 };
  readonly #styles = new EntryStyles();
  /** What stood on each line of the last frame, and how wide. */
  #drawn: { lines: (Handle | undefined)[]; width: number } = { lines: [], width: 0 };

  constructor(needs: Needs) {
    this.#needs = needs;
    this.walk = needs.cursor;
    this.#openingQuery = needs.query.text;
    this.#guess = needs.query.unit;
  }

  move(by: number): void {
    this.walk.move(by);
  }

  sync(): void {
    const { store, prompts, query, marks, bursts } = this.#needs;
    const { top, isQueryOpen } = prompts;
    const isLoading = store.isLoading || store.hasOpenPipe;
    const isUndecided = this.#guess === query.unit && this.walk.isUnclaimed && !query.sample;
    if (isUndecided) query.show(openingUnit(store, this.#openingQuery));
    this.#guess = isUndecided && (isLoading || store.index.rowCount === 0) ? query.unit : undefined;
    if (!top && bursts.markedFor.length > 0) marks.remove(bursts.markedFor.splice(0));
    this.walk.sync({ isLoading, isQueryOpen, isFormOpen: top !== undefined && !isQueryOpen });
  }

  click(column: number, line: number): boolean {
    const handle = column < this.#drawn.width ? this.#drawn.lines[line] : undefined;
    if (!handle || !this.#needs.query.matches.has(handle)) return false;
    const wasSelected = handle.is(this.walk.selected);
    this.walk.select(handle);
    return wasSelected;
  }

  fit(room: Size): ListModel {
    const remarks = this.#remarks(room);
    this.#keepCursorStill();
    const panes = this.#panes(room, remarks.length);
    const hasHeadings = panes.rows.height >= LEAST_HEIGHT_FOR_HEADINGS;
    const placed = this.#inSight(panes.rows.height - Number(hasHeadings), hasHeadings);
    [this.#top, this.page] = [placed[0]?.row ?? 0, Math.max(1, placed.length)];
    const lines = placed.flatMap(({ handle, startsDay }) => (startsDay ? [undefined, handle] : handle));
    const above = Array.from({ length: remarks.length + Number(hasHeadings) }, () => undefined);
    this.#drawn = { lines: [...above, ...lines], width: panes.rows.width };
    return {
      type: 'list',
      query: queryModel(this.#needs),
      row: this.walk.row,
      remarks,
      table: this.#table(placed, panes.rows.width, hasHeadings),
      size: panes.rows,
      preview: panes.preview && this.#preview(panes.preview),
    };
  }

  #remarks({ width, height }: Size): Line[] {
    const { store, query, cards } = this.#needs;
    const remark = height > 3 ? cards.mask(queryRemark(query)) : '';
    const lines: Line[] = remark ? [[span(remark, 'warn')]] : [];
    const empty =
      query.matches.length === 0 ? [[], ...layOut(emptyBlocks(store, query), { width: width - 4 })] : [];
    return [...lines, ...empty].slice(0, height).map((line) => [gap(3), ...line]);
  }

  /** Rows that arrive above the cursor must not push it down the screen, unless the newest are in sight anyway. */
  #keepCursorStill(): void {
    const { selected, row } = this.walk;
    if (selected?.is(this.#last.selected) && this.#top > 0) this.#top += row - this.#last.row;
    this.#last = { selected, row };
  }

  #panes(room: Size, above: number): Panes {
    const { store, query, split } = this.#needs;
    const { length } = query.matches;
    const hasChanges = query.unit === 'entries' && store.index.hasValues('field');
    const isBeside = room.width >= (hasChanges ? CHANGES_SIDE_BY_SIDE_COLUMNS : SIDE_BY_SIDE_COLUMNS);
    const few = length > room.height || isBeside ? undefined : this.#inSight(Infinity, true);
    const needed = few ? few.length + few.filter(({ startsDay }) => startsDay).length + 1 : Infinity;
    return split.panesIn(
      room,
      above,
      length === 0 ? 0 : Math.max(LEAST_HEIGHT_FOR_HEADINGS, needed),
      isBeside,
    );
  }

  /** Days are named while the rows go by time, if they have any. */
  #inSight(height: number, mayNameDays: boolean): Placed[] {
    const { query, bursts } = this.#needs;
    const { matches, order } = query;
    const isTimed = Boolean(matches.at(0)?.ms || matches.at(matches.length - 1)?.ms);
    const hasDays = mayNameDays && isTimed && (!order || order.field === 'time');
    return rowsInSight(matches, bursts, { top: this.#top, row: this.walk.row, height, hasDays });
  }

  #table(placed: readonly Placed[], width: number, hasHeadings: boolean): ListModel['table'] {
    const { store, query, cards, marks, bursts, summaries } = this.#needs;
    const { unit, order, matches } = query;
    const [now, selectedRow] = [Date.now(), this.walk.row];
    const valueOf = sortedValue(store.index, order, unit);
    const rows = placed.map(({ row, handle, startsDay }): RowModel => {
      const card = cards.get(handle)?.card;
      const value = card ? valueOf(card.record) : '';
      const fold = bursts.foldAt(handle);
      return {
        card,
        isSelected: row === selectedRow,
        isMarked: marks.has(handle.key) && (!fold || bursts.keysAt(handle)!.every((key) => marks.has(key))),
        day: startsDay ? dayName(handle.ms, now) : undefined,
        value: value && cards.mask(value),
        fold,
      };
    });
    const isDated = !rows[0]?.day;
    const table = { rows, hasHeadings, order, pattern: matches.search.highlight };
    if (unit === 'entries')
      return { unit, ...table, style: this.#styles.styleFor(rows, query, width, isDated) };
    const hasProjects = store.index.valuesOf('folder').length > 1;
    return {
      unit,
      ...table,
      summaries: rows.map(({ card }) => card && summaries.of(card)),
      hasProjects,
      isDated,
    };
  }

  #preview({ side, width, height }: NonNullable<Panes['preview']>): PreviewModel {
    const { pages, query, bursts } = this.#needs;
    const { selected } = this.walk;
    const page = { width, pattern: query.matches.search.highlight };
    const lines = pages.linesOf(selected, page).slice(0, height + 1);
    const fold = selected && bursts.foldAt(selected);
    const isSession = query.unit === 'sessions';
    return {
      side,
      width,
      subject: fold ? `One of ${grouped(fold.count)}; Enter unfolds them` : isSession ? 'Summary' : 'Detail',
      lines: lines.slice(0, height),
      more: lines.length > height ? (fold || isSession ? 'D' : 'Enter') : undefined,
    };
  }
}
