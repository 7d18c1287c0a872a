import type { Bunch } from '../../analysis/groups/table.ts';
import { periodOf } from '../../analysis/survey.ts';
import { inTurns } from '../../io/turns.ts';
import { groupLines, periodsLine, ungroupedRemark, type GroupRow } from '../../render/groups.ts';
import { pointedAt } from '../../render/measure.ts';
import { counted, grouped } from '../../text/format.ts';
import { dotted, fit, gap, span, type Line } from '../../text/line.ts';
import type { Size } from '../frame.ts';
import { clamp, GUTTER_CELLS, scrolledTo } from '../geometry.ts';
import { groupDetail } from '../rows/group.ts';
import { sheetHeading, waitingLines } from '../rows/sheet.ts';
import type { SheetModel } from '../sheet-model.ts';
import { Handle } from '../state/handle.ts';
import type { Uses } from '../state/parts.ts';
import { Reckoning, type ReckoningNeeds } from '../state/reckoning.ts';
import { tabulate, type Grouping, type Tabulation } from '../state/tabulation.ts';
import { showRowsBehind, type DrillingNeeds } from './drilling.ts';
import type { View } from './view.ts';

export type GroupsNeeds = DrillingNeeds & ReckoningNeeds & Uses<'cards'>;

/** The figures of this many rows are worked out within a frame, and those of more between keys. */
const ROWS_AT_ONCE = 20_000;
const LEAST_HEIGHT_FOR_DETAIL = 12;

/** A frequency table of the matches. Only the groups in sight are measured. */
export class GroupsView implements View {
  readonly scope = 'groups';
  readonly grouping: Grouping;
  page = 20;
  readonly #needs: GroupsNeeds;
  readonly #reckoning: Reckoning<Tabulation>;
  /** What `#at` is a place in. */
  #bunches: readonly Bunch[] | undefined;
  #at = 0;
  #top = 0;
  #isMeasuring = false;

  constructor(needs: GroupsNeeds, grouping: Grouping) {
    this.#needs = needs;
    this.grouping = grouping;
    this.#reckoning = new Reckoning(needs, () => tabulate(needs, grouping));
  }

  move(by: number): void {
    this.#at = clamp(this.#at + by, 0, (this.#bunches?.length ?? Number.MAX_SAFE_INTEGER) - 1);
  }

  click(_column: number, line: number): boolean {
    const [before, row] = [this.#at, line - (this.grouping.compares ? 2 : 1)];
    if (row >= 0 && row < this.page && this.#bunches?.[this.#top + row]) this.#at = this.#top + row;
    return this.#top + row === before;
  }

  async choose(): Promise<void> {
    const tabulation = await this.#reckoning.first();
    const bunch = tabulation && this.#selectedIn(tabulation);
    if (!bunch) return;
    const period = tabulation.periods?.[bunch.rows.length > 0 ? 'current' : 'previous'];
    showRowsBehind(this.#needs, this, bunch.query, period?.query);
  }

  close(): void {
    this.#reckoning.pause();
  }

  fit(room: Size): SheetModel {
    const { result, failure } = this.#reckoning;
    const { fields, order, isReversed } = this.grouping;
    const heading = sheetHeading(
      `By ${fields.join(' and ')}`,
      this.#needs.cards.mask(this.#needs.query.text),
    );
    if (!result) return { type: 'sheet', heading, place: [], lines: waitingLines(failure) };
    const lines = this.#linesOf(result, room);
    const { table, bunches } = result;
    const place = dotted(
      span([order && `sorted by ${order}`, isReversed && 'reversed'].filter(Boolean).join(', '), 'warn'),
      span(counted(table.groupedCount, 'entry', 'entries')),
      bunches.length > 0 && span(`${grouped(this.#at + 1)}/${grouped(bunches.length)}`, 'dim'),
    );
    return { type: 'sheet', heading, place, lines };
  }

  /** The cursor stays with its group when the table is made again. */
  #selectedIn({ bunches }: Tabulation): Bunch | undefined {
    const query = bunches === this.#bunches ? undefined : this.#bunches?.[this.#at]?.query;
    const hasMoved = query !== undefined && bunches[this.#at]?.query !== query;
    const found = hasMoved ? bunches.findIndex((bunch) => bunch.query === query) : -1;
    this.#bunches = bunches;
    this.#at = found >= 0 ? found : clamp(this.#at, 0, bunches.length - 1);
    return bunches[this.#at];
  }

  #linesOf(tabulation: Tabulation, { width, height }: Size): Line[] {
    const { table, bunches, periods } = tabulation;
    const { mask } = this.#needs.cards;
    const current = this.#selectedIn(tabulation);
    const inset = (line: Line): Line => [gap(GUTTER_CELLS), ...line];
    const above = periods ? [inset(periodsLine(periodOf(periods.current), periodOf(periods.previous)))] : [];
    const remark = ungroupedRemark(table.ungrouped, table.fields);
    if (!current) return [...above, [], inset([span(remark || 'Nothing matches.', 'dim')])];

    const detailHeight = height < LEAST_HEIGHT_FOR_DETAIL ? 0 : clamp(Math.floor(height / 6), 5, 8);
    this.page = Math.max(1, height - above.length - detailHeight - 1);
    this.#top = scrolledTo(this.#top, this.#at, this.page, bunches.length);
    const shown = bunches.slice(this.#top, this.#top + this.page);
    // The first page has a say in the columns, so that they stand still while the table scrolls.
    const laidOut = [...shown, ...bunches.slice(0, Math.min(this.#top, this.page))];
    this.#measure(laidOut);
    const rowOf = ({ values, rows, earlierRows, knownFigures }: Bunch): GroupRow => ({
      ...knownFigures,
      value: mask(values),
      count: rows.length,
      share: rows.length / (table.groupedCount || 1),
      previous: periods && { count: earlierRows.length },
    });
    const inner = width - GUTTER_CELLS - 1;
    const titleOf = (issue: string): string | undefined => mask(table.index.titles.get(issue));
    const [headings, ...rows] = groupLines(table.fields, laidOut.map(rowOf), inner, titleOf, table.largest);
    const body = Array.from({ length: this.page }, (_, at) => {
      if (shown[at] === current) return pointedAt(fit(rows[at]!, inner));
      return shown[at] ? inset(rows[at]!) : [];
    });
    const newest = current.rows.at(-1) ?? current.earlierRows.at(-1)!;
    const example = this.#needs.cards.get(new Handle(table.index, newest))?.card;
    const detail = groupDetail(
      { fields: table.fields, row: rowOf(current), example, remark },
      { width, height: detailHeight },
    );
    return [...above, inset(headings!), ...body, ...detail];
  }

  #measure(bunches: readonly Bunch[]): void {
    let left = ROWS_AT_ONCE;
    const later = bunches.filter((bunch) => {
      if (bunch.knownFigures) return false;
      if (bunch.rows.length > left) return true;
      left -= bunch.figures.count;
      return false;
    });
    if (later.length === 0 || this.#isMeasuring) return;
    this.#isMeasuring = true;
    setImmediate(async () => {
      for (const bunch of later) await inTurns(bunch.measure()).then(() => new Promise(setImmediate));
      this.#isMeasuring = false;
      this.#needs.onChange();
    });
  }
}
