import type { Stats } from '../../analysis/figures.ts';
import { periodsOf, type Period } from '../../analysis/periods.ts';
import { measureStats } from '../../analysis/stats.ts';
import { inTurns } from '../../io/turns.ts';
import { mostBars } from '../../render/chart.ts';
import { statsSheet, type Spot, type StatsSheet } from '../../render/stats.ts';
import { gap, span } from '../../text/line.ts';
import type { Size } from '../frame.ts';
import { clamp, insetOf, scrolledTo } from '../geometry.ts';
import { sheetHeading, waitingLines } from '../rows/sheet.ts';
import type { SheetModel } from '../sheet-model.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import { Reckoning, type ReckoningNeeds } from '../state/reckoning.ts';
import type { Direction } from '../state/walk.ts';
import { showRowsBehind, type DrillingNeeds } from './drilling.ts';
import type { View } from './view.ts';

export type StatsNeeds = DrillingNeeds & ReckoningNeeds & Uses<'cards' | 'host'>;

interface Counted {
  stats: Stats;
  periodsFor: (width: number) => Period[];
}

const busiestOf = (spots: readonly Spot[]): Spot =>
  spots.reduce((most, spot) => (spot.count! > most.count! ? spot : most));

/** The stats of the matches. The cursor goes from figure to figure. */
export class StatsView implements View {
  readonly scope = 'stats';
  page = 20;
  readonly #needs: StatsNeeds;
  readonly #reckoning: Reckoning<Counted>;
  /** Keys that move, typed ahead of the figures. */
  #moves: ((stops: Spot[][], current: Spot) => Spot | undefined)[] = [];
  #chosen: string | undefined;
  #top = 0;

  constructor(needs: StatsNeeds) {
    this.#needs = needs;
    this.#reckoning = new Reckoning(needs, () =>
      needs.query.withEntries(async (index, rows) => {
        needs.reviewer.assertSighted();
        const known = new Map<number, Period[]>();
        const periodsFor = (width: number): Period[] =>
          known.get(width) ?? known.set(width, periodsOf(index, rows, mostBars(width))).get(width)!;
        return { stats: await inTurns(measureStats(index, rows)), periodsFor };
      }),
    );
  }

  move(by: number): void {
    this.#moves.push((stops, current) => {
      const stop = stops[clamp(stops.findIndex((one) => one.includes(current)) + by, 0, stops.length - 1)]!;
      return stop.includes(current) ? current : busiestOf(stop);
    });
  }

  /** To the next bar, or to the nearest figure of the next column. */
  moveAcross(direction: Direction): void {
    this.#moves.push((stops, current) => {
      const own = stops.find((stop) => stop.includes(current))!;
      if (own.length > 1) return own[own.indexOf(current) + direction];
      const distance = ({ row, column }: Spot): number =>
        Math.abs(row - current.row) + Math.abs(column - current.column) / 4;
      return stops
        .flatMap((stop) => (stop.length === 1 ? stop : []))
        .filter(({ column }) => (column - current.column) * direction > 0)
        .toSorted((left, right) => distance(left) - distance(right))[0];
    });
  }

  click(column: number, line: number): boolean {
    const { result } = this.#reckoning;
    const [before, row] = [this.#chosen, this.#top + line];
    const spots = result ? this.#sheetOf(result).stops.flat() : [];
    const spot = spots.findLast((one) => row <= one.row && row > one.row - one.height && one.column < column);
    this.#chosen = spot?.key ?? before;
    return spot !== undefined && spot.key === before;
  }

  async choose(): Promise<void> {
    const counted = await this.#reckoning.first();
    const spot = counted && this.#settle(counted);
    if (!spot) return;
    if (!spot.query) throw new Refusal('That figure does not count rows');
    showRowsBehind(this.#needs, this, spot.query);
  }

  close(): void {
    this.#reckoning.pause();
  }

  fit({ width, height }: Size): SheetModel {
    const { cards, query } = this.#needs;
    const { result, failure } = this.#reckoning;
    const heading = sheetHeading('Stats', cards.mask(query.text));
    if (!result) return { type: 'sheet', heading, place: [], lines: waitingLines(failure) };
    const row = this.#settle(result)?.row ?? 0;
    const { lines } = this.#sheetOf(result);
    this.page = height;
    // A figure's heading stays in sight, and so does the line after it.
    for (const wanted of [Math.min(row + 1, lines.length - 1), row < height ? 0 : row - 2, row])
      this.#top = scrolledTo(this.#top, wanted, height, lines.length);
    const margin = gap(insetOf(width).margin);
    return {
      type: 'sheet',
      heading,
      place: [span(this.#top + height < lines.length ? 'more ↓' : '', 'dim')],
      lines: lines.slice(this.#top, this.#top + height).map((line) => [margin, ...line]),
    };
  }

  #sheetOf({ stats, periodsFor }: Counted): StatsSheet {
    const { width } = insetOf(this.#needs.host.size.width);
    return statsSheet(stats, periodsFor(width), {
      width,
      mask: this.#needs.cards.mask,
      chosen: this.#chosen,
    });
  }

  /** Makes the moves that are waiting, and gives the figure that the cursor is then on. */
  #settle(counted: Counted): Spot | undefined {
    const { stops } = this.#sheetOf(counted);
    let current = stops.flat().find(({ key }) => key === this.#chosen) ?? (stops[0] && busiestOf(stops[0]));
    for (const move of this.#moves.splice(0)) current &&= move(stops, current) ?? current;
    this.#chosen = current?.key;
    return current;
  }
}
