import type { Card } from '../../render/card.ts';
import { columnsFor } from '../../render/row.ts';
import { grouped } from '../../text/format.ts';
import { dotted, gap, span, type Line } from '../../text/line.ts';
import type { PreviewModel, ReviewModel, Size } from '../frame.ts';
import { GUTTER_CELLS, SIDE_BY_SIDE_COLUMNS } from '../geometry.ts';
import { entryRow } from '../rows/entry.ts';
import type { Uses } from '../state/parts.ts';
import type { Panes } from '../state/split.ts';
import type { EntryTest } from '../state/walk.ts';
import { Shortlist } from './shortlist.ts';
import type { View } from './view.ts';

export type ReviewNeeds = Uses<'store' | 'reviewer' | 'cards' | 'pages' | 'marks' | 'split'>;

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
const MOST_LINES_OVER_PREVIEW = 6;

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
  /** The row that each line of the last frame belongs to, and how wide they were. */
  #drawn: { rows: number[]; width: number } = { rows: [], width: 0 };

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

  click(column: number, line: number): boolean {
    const row = column < this.#drawn.width ? this.#drawn.rows[line] : undefined;
    const before = this.walk.at;
    if (row !== undefined) this.walk.move(row - before);
    return row === before;
  }

  sync(): void {
    this.walk.sync();
  }

  close(): void {
    this.walk.close();
  }

  fit(room: Size): ReviewModel {
    const { marks, reviewer, split } = this.#needs;
    const { at, handles, selected } = this.walk;
    const isBeside = room.width >= SIDE_BY_SIDE_COLUMNS;
    const needed = Math.min(2 * handles.length, MOST_LINES_OVER_PREVIEW);
    const { rows: size, preview } = split.panesIn(
      room,
      0,
      isBeside || this.topic.needsPreview ? needed : 0,
      isBeside,
    );
    return {
      type: 'review',
      title: this.topic.title(),
      tally: dotted(
        marks.size > 0 && span(`${grouped(marks.size)} marked`, 'warn'),
        reviewer.isBlind && span('blind', 'warn'),
        span(this.topic.progress?.(this.walk) ?? '', 'dim'),
        selected && span(`${grouped(at + 1)} of ${grouped(handles.length)}`, 'dim'),
      ),
      lines: this.#lines(size),
      size,
      preview: preview && this.#preview(preview),
    };
  }

  #preview({ side, width, height }: NonNullable<Panes['preview']>): PreviewModel {
    const lines = this.#needs.pages.linesOf(this.walk.selected, { width }).slice(0, height + 1);
    const more = lines.length > height ? 'Enter' : undefined;
    return { side, width, subject: 'Detail', lines: lines.slice(0, height), more };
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
    this.#drawn = {
      rows: shown.flatMap(({ row, said }) => [row, ...said.map(() => row)]).slice(0, height),
      width,
    };
    return shown.flatMap(({ row, said }) => [rowAt(row), ...said]).slice(0, height);
  }
}
