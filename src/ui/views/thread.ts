import type { Card } from '../../render/card.ts';
import { selected, type Line } from '../../text/line.ts';
import type { Size, ThreadModel } from '../frame.ts';
import { gutter } from '../rows/entry.ts';
import {
  intervalRows,
  signalsRow,
  stepRows,
  waterfallOf,
  type StepRows,
  type StepStyle,
} from '../rows/thread-step.ts';
import type { Uses } from '../state/parts.ts';
import type { Story } from './story.ts';
import type { View } from './view.ts';

type Needs = Uses<'store' | 'cards' | 'query' | 'marks'>;
type Style = Omit<StepStyle, 'depth'>;

/** The selected line has at least this many lines of its step under it. */
const LINES_BELOW = 2;

/** An issue's or a run's story, oldest first. */
export class ThreadView implements View {
  readonly scope = 'thread';
  readonly page = 5;
  readonly walk: Story;
  readonly #needs: Needs;
  readonly #drawn = new WeakMap<Card, { signature: string; rows: StepRows }>();
  /** The first step in sight. */
  #top = 0;

  constructor(needs: Needs, story: Story) {
    this.#needs = needs;
    this.walk = story;
  }

  move(by: number): void {
    this.walk.move(by);
  }

  sync(): void {
    this.walk.sync();
  }

  fit(room: Size): ThreadModel {
    const { store, cards } = this.#needs;
    const { subject, name, at, length } = this.walk;
    const signals = room.height > LINES_BELOW + 1 ? signalsRow(this.walk.signals) : [];
    return {
      type: 'thread',
      subject,
      name,
      title: cards.mask(store.index.titles.get(name) ?? ''),
      step: Math.min(at + 1, length),
      steps: length,
      lines:
        length === 0 ? [] : [...signals, ...this.#scroll({ ...room, height: room.height - signals.length })],
    };
  }

  #scroll({ width, height }: Size): Line[] {
    const { cards, query } = this.#needs;
    const { at: current, length } = this.walk;
    const [start, end] = [0, length - 1].map((at) => cards.get(this.walk.step(at)!.handle)?.card);
    const style = { width, waterfall: waterfallOf(start, end), pattern: query.matches.search.highlight };
    const linesAt = (at: number): Line[] => this.#linesOf(at, style);

    const currentHeight = linesAt(current).length;
    let first = current;
    let room = height - currentHeight;
    while (first > this.#top && linesAt(first - 1).length <= room) room -= linesAt(--first).length;
    this.#top = first;
    let lines: Line[] = [];
    for (let at = first; at < length && lines.length < height + currentHeight; at++)
      lines = lines.concat(linesAt(at));
    // At the end of a thread, the step before fills what room is left.
    if (first > 0 && lines.length < height)
      lines = [...linesAt(first - 1).slice(lines.length - height), ...lines];
    // A long preface must not push the selected line off the screen.
    const cursorAt = lines.findIndex((line) => line[0]?.text === '▸');
    const top = Math.max(0, Math.min(cursorAt, cursorAt + 1 + LINES_BELOW - height));
    return lines.slice(top, top + height);
  }

  #linesOf(at: number, style: Style): Line[] {
    const { cards, marks } = this.#needs;
    const { handle, depth, closes } = this.walk.step(at)!;
    const card = cards.get(handle)?.card;
    if (!card) return [];
    const { preface, heading, bar, body } = this.#rowsOf(card, { ...style, depth });
    const endings = closes.flatMap((turn) => {
      const closed = cards.get(turn.handle)?.card;
      return closed ? this.#rowsOf(closed, { ...style, depth: turn.depth }).ending : [];
    });
    const isSelected = at === this.walk.at;
    const isLaterTurn = card.description.ending !== undefined && at > 0;
    return [
      ...intervalRows(this.walk.step(at - 1)?.handle.ms, handle.ms),
      ...(isLaterTurn ? [[]] : []),
      ...preface,
      [
        ...gutter({ isSelected, isMarked: marks.has(handle.key) }),
        ...(isSelected ? selected(heading) : heading),
        ...bar,
      ],
      ...body,
      ...endings,
    ];
  }

  #rowsOf(card: Card, style: StepStyle): StepRows {
    const signature = `${style.width} ${style.depth} ${style.pattern} ${style.waterfall?.length}`;
    if (this.#drawn.get(card)?.signature !== signature)
      this.#drawn.set(card, { signature, rows: stepRows(card, style) });
    return this.#drawn.get(card)!.rows;
  }
}
