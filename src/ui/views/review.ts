import type { Card } from '../../render/card.ts';
import { columnsFor } from '../../render/row.ts';
import { grouped } from '../../text/format.ts';
import { dotted, gap, span, type Line } from '../../text/line.ts';
import type { Size } from '../frame.ts';
import { GUTTER_CELLS, SIDE_BY_SIDE_COLUMNS } from '../geometry.ts';
import type { ReviewModel } from '../review-model.ts';
import { entryRow } from '../rows/entry.ts';
import type { Uses } from '../state/parts.ts';
import type { EntryTest } from '../state/walk.ts';
import { Shortlist } from './shortlist.ts';
import type { View } from './view.ts';

export type ReviewNeeds = Uses<'store' | 'reviewer' | 'cards' | 'pages' | 'marks'>;

/** What a view of a review lists, and what it says of each row. */
export interface Topic {
  scope: 'notes' | 'disputes';
  title: () => Line;
  includes: EntryTest;
  /** What stands before the cursor's place, at the end of the title. */
  progress?: (list: Shortlist) => string;
  linesUnder: (card: Card, width: number) => Iterable<Line>;
  /** The entry is worth room even on a narrow screen. */
  needsPreview?: boolean;
}

const INDENT = 6;
const LEAST_ROWS_FOR_PREVIEW = 12;

/** The first lines of some, saying so if there are more. */
function firstOf(lines: Iterable<Line>, most: number): Line[] {
  const taken: Line[] = [];
  for (const line of lines) {
    if (taken.length >= most) return [...taken.slice(0, -1), [span('… Enter for the rest', 'dim')]];
    taken.push(line);
  }
  return taken;
}

/** Some labelled entries and sessions, each with what was said of it. */
export class ReviewView implements View {
  readonly scope: Topic['scope'];
  readonly walk: Shortlist;
  readonly topic: Topic;
  readonly choose: () => void;
  page = 1;
  readonly #needs: ReviewNeeds;
  #top = 0;

  constructor(needs: ReviewNeeds, topic: Topic, choose: () => void) {
    this.#needs = needs;
    this.topic = topic;
    this.scope = topic.scope;
    this.choose = choose;
    this.walk = new Shortlist(needs, topic.includes);
  }

  move(by: number): void {
    this.walk.move(by);
  }

  sync(): void {
    this.walk.sync();
  }

  close(): void {
    this.walk.close();
  }

  fit(room: Size): ReviewModel {
    const { marks, reviewer, pages } = this.#needs;
    const { at, handles, selected } = this.walk;
    const isWide = room.width >= SIDE_BY_SIDE_COLUMNS;
    const isStacked = !isWide && this.topic.needsPreview && room.height >= LEAST_ROWS_FOR_PREVIEW;
    const width = isWide ? Math.floor(room.width * 0.55) : room.width;
    const lines = this.#lines({
      width,
      height: isStacked ? 2 * Math.floor(room.height * 0.15) : room.height,
    });
    const size = { width, height: isStacked ? lines.length : room.height };
    const page = isWide
      ? { width: room.width - width - 4, height: room.height }
      : { width: width - 2, height: room.height - size.height - 1 };
    const preview = (): Line[] =>
      firstOf(pages.linesOf(selected, { width: page.width }).slice(0, page.height + 1), page.height);
    return {
      type: 'review',
      title: this.topic.title(),
      tally: dotted(
        marks.size > 0 && span(`${grouped(marks.size)} marked`, 'warn'),
        reviewer.isBlind && span('blind', 'warn'),
        span(this.topic.progress?.(this.walk) ?? '', 'dim'),
        selected && span(`${grouped(at + 1)} of ${grouped(handles.length)}`, 'dim'),
      ),
      lines,
      size,
      preview: isWide || isStacked ? { side: isWide ? 'right' : 'below', lines: preview() } : undefined,
    };
  }

  /** Scrolls as little as shows all of the selected row's lines. */
  #lines({ width, height }: Size): Line[] {
    const { cards, marks } = this.#needs;
    const { at, handles } = this.walk;
    if (handles.length === 0) return [[], [gap(3), span('Nothing is left to show. Esc goes back.', 'dim')]];
    const cardAt = (row: number): Card | undefined => cards.get(handles[row])?.card;
    // Its tags stand under a row, where there is room for them all.
    const bare = (card: Card | undefined): Card | undefined => card && { ...card, labels: [] };
    const under = (row: number): Line[] => {
      const card = cardAt(row);
      const said = card
        ? this.topic.linesUnder(card, Math.max(1, width - INDENT - 1))
        : [[span(this.walk.whyNone, 'dim')]];
      return firstOf(said, Math.max(1, height - 1)).map((line) => [gap(INDENT), ...line]);
    };
    let [first, used] = [at, 1 + under(at).length];
    while (first > this.#top && (used += 1 + under(first - 1).length) <= height) first--;
    this.#top = first;

    const shown: { row: number; said: Line[] }[] = [];
    for (let row = first, left = height; row < handles.length && left > 0; row++) {
      const said = under(row);
      shown.push({ row, said });
      left -= 1 + said.length;
    }
    this.page = Math.max(1, shown.length - 1);
    const [now, rowWidth] = [Date.now(), width - GUTTER_CELLS];
    const columns = columnsFor(
      shown.flatMap(({ row }) => cardAt(row) ?? []),
      rowWidth,
      now,
    );
    const rowAt = (row: number): Line =>
      entryRow(
        { card: bare(cardAt(row)), isSelected: row === at, isMarked: marks.has(handles[row]!.key) },
        { columns, width: rowWidth, now },
      );
    return shown.flatMap(({ row, said }) => [rowAt(row), ...said]).slice(0, height);
  }
}
