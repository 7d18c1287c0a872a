import { latencyOf } from '../../model/facts.ts';
import type { Card } from '../../render/card.ts';
import { shortId } from '../../render/row.ts';
import type { LogIndex } from '../../index/log-index.ts';
import { threadOf, type Thread } from '../../index/threads.ts';
import { duration, grouped, localTime } from '../../text/format.ts';
import { gap, joined, selected, span, spread, type Line } from '../../text/line.ts';
import { oneLine } from '../../text/visible.ts';
import { drawingCache } from '../cards.ts';
import type { Session } from '../session.ts';
import { clamp, type EntryWalk, type View } from '../view.ts';
import { DetailView } from './detail.ts';
import { gutter } from './list.ts';
import { indented, stepBody, stepHeading, type StepStyle, type Waterfall } from './thread-step.ts';

interface StepParts {
  preface: Line[];
  heading: Line;
  bar: Line;
  body: Line[];
  ending: Line[];
}

const NOTABLE_GAP_MS = 15 * 60_000;
const REFRESH_MS = 250;

/** An issue's or a run's story, oldest first. */
export class ThreadView implements View, EntryWalk {
  readonly name = 'thread';
  readonly entries = this;
  readonly page = 5;
  readonly #session: Session;
  readonly #cached = drawingCache<StepParts>();
  #thread: Thread;
  #at = 0;
  #top = 0;
  /** What the steps were found in, and the key by which the selected one is found again. */
  #seen: { index: LogIndex; count: number; time: number };
  #key = 0;

  constructor(session: Session, thread: Thread, record: number) {
    const { index } = session.store;
    this.#session = session;
    this.#thread = thread;
    this.#seen = { index, count: index.settledCount, time: 0 };
    this.select(record);
  }

  get selected(): number | undefined {
    if (this.#session.store.index !== this.#seen.index) this.#refresh();
    return this.#thread.steps[this.#at]?.record;
  }

  select(record: number): void {
    const at = this.#thread.steps.findIndex((step) => step.record === record);
    this.move(at < 0 ? 0 : at - this.#at);
  }

  find(direction: 1 | -1, test: (record: number) => boolean = () => true): number | undefined {
    const { steps } = this.#thread;
    for (let at = this.#at + direction; steps[at]; at += direction)
      if (test(steps[at]!.record)) return steps[at]!.record;
    return undefined;
  }

  move(by: number): void {
    const { steps } = this.#thread;
    this.#at = clamp(this.#at + by, 0, steps.length - 1);
    this.#key = this.#seen.index.records.key[steps[this.#at]?.record ?? -1] ?? this.#key;
  }

  open(): void {
    this.#session.views.push(new DetailView(this.#session, this));
  }

  title(width: number): Line {
    const { type, name, steps } = this.#thread;
    const { store, cards } = this.#session;
    const title = span(oneLine(cards.mask(store.index.titles.get(name) ?? '')), 'bold');
    const isSession = steps.some(({ record }) => store.index.records.facets.turn.codes[record]);
    const subject =
      type === 'issue'
        ? joined([span(name, 'accent'), title], gap(2))
        : [span(`${isSession ? 'session' : 'run'} ${shortId(name)}`, 'accent')];
    const caveat = type === 'issue' ? 'as logged, not its current state · ' : '';
    return spread(
      subject,
      [span(`${caveat}${grouped(Math.min(this.#at + 1, steps.length))}/${grouped(steps.length)}`, 'dim')],
      width,
    );
  }

  draw(width: number, height: number): Line[] {
    const { index, isLoading } = this.#session.store;
    const isDue = !isLoading || performance.now() - this.#seen.time > REFRESH_MS;
    if (index !== this.#seen.index || (index.settledCount !== this.#seen.count && isDue)) this.#refresh();
    const { steps } = this.#thread;
    if (steps.length === 0)
      return [[], [gap(3), span('The entry is no longer in the log. Esc goes back.', 'dim')]];

    const waterfall = this.#waterfall();
    const linesAt = (at: number): Line[] => this.#step(at, width, waterfall);
    const current = linesAt(this.#at);
    let first = this.#at;
    let room = height - current.length;
    while (first > this.#top && linesAt(first - 1).length <= room) room -= linesAt(--first).length;
    this.#top = first;
    const lines: Line[] = [];
    for (let at = first; at < steps.length && lines.length < height + current.length; at++)
      lines.push(...linesAt(at));
    // At the end of a thread, the step before fills what room is left.
    if (first > 0 && lines.length < height) lines.unshift(...linesAt(first - 1).slice(lines.length - height));
    // A long preface must not push the selected line off the screen.
    const cursorAt = lines.findIndex((line) => line[0]?.text === '▸');
    return lines.slice(Math.max(0, Math.min(cursorAt, cursorAt - height + 3)));
  }

  #refresh(): void {
    const { index } = this.#session.store;
    this.#seen = { index, count: index.settledCount, time: performance.now() };
    const record = index.records.find(this.#key);
    this.#thread = (record >= 0 && threadOf(index, record, this.#thread)) || { ...this.#thread, steps: [] };
    this.#at = 0;
    this.select(record);
  }

  #waterfall(): Waterfall | undefined {
    const { steps } = this.#thread;
    const [first, last] = [steps[0]!, steps.at(-1)!].map(({ record }) => this.#session.cards.get(record));
    if (first?.entry.kind !== 'run' || first.ms === undefined || last?.ms === undefined) return undefined;
    return {
      start: first.ms,
      length: Math.max(1, latencyOf(first.entry) ?? 0, last.ms - first.ms + (latencyOf(last.entry) ?? 0)),
    };
  }

  #parts(card: Card, style: StepStyle): StepParts {
    const { preface, ending } = card.description;
    return this.#cached(
      card,
      `${style.width} ${style.depth} ${style.pattern} ${style.waterfall?.length}`,
      () => ({
        preface: indented(preface?.() ?? [], style),
        ...stepHeading(card, style),
        body: stepBody(card, style),
        ending: indented(ending?.() ?? [], style),
      }),
    );
  }

  #step(at: number, width: number, waterfall: Waterfall | undefined): Line[] {
    const session = this.#session;
    const { steps } = this.#thread;
    const { record, depth, closes } = steps[at]!;
    const card = session.cards.get(record);
    if (!card) return [];
    const style = { width, depth, waterfall, pattern: session.selection.highlight };
    const { preface, heading, bar, body } = this.#parts(card, style);
    const endings = closes.flatMap((turn) => {
      const closed = session.cards.get(turn.record);
      return closed ? this.#parts(closed, { ...style, depth: turn.depth }).ending : [];
    });
    const first = [
      ...gutter(session, record, at === this.#at),
      ...(at === this.#at ? selected(heading) : heading),
      ...bar,
    ];
    const isTurn = card.description.ending !== undefined && at > 0;
    return [...this.#interval(at), ...(isTurn ? [[]] : []), ...preface, first, ...body, ...endings];
  }

  /** The date where it changes, and how long nothing was logged. */
  #interval(at: number): Line[] {
    const { ms } = this.#session.store.index.records;
    const [before, time] = [
      ms[this.#thread.steps[at - 1]?.record ?? -1],
      ms[this.#thread.steps[at]!.record]!,
    ];
    const day = localTime(time).slice(0, 10);
    const date = before === undefined || localTime(before).slice(0, 10) !== day ? day : '';
    const pause =
      before !== undefined && time - before >= NOTABLE_GAP_MS ? `${duration(time - before)} later` : '';
    return date || pause ? [[gap(4), span(['┆', date, pause].filter(Boolean).join(' '), 'dim')]] : [];
  }
}
