import type { Shown } from '../state/cards.ts';
import type { PassageModel, ReaderModel, Size } from '../frame.ts';
import { clamp, readerSplit } from '../geometry.ts';
import type { Reading } from '../reader/reading.ts';
import { seek, type Hit } from '../reader/seeking.ts';
import { toggleFold } from '../reader/unfolding.ts';
import type { Matches } from '../state/matches.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import type { Direction } from '../state/walk.ts';
import type { View } from './view.ts';

export type ReaderNeeds = Uses<'cards' | 'query' | 'marks' | 'reviewer'>;

/** A session from start to end. It starts with the list's query as its own search. */
export class ReaderView implements View {
  readonly scope = 'reader';
  readonly walk: Reading;
  readonly #needs: ReaderNeeds;
  #search: { text: string; matches: Matches } | undefined;
  #hit: Hit | undefined;
  #endWasInSight = false;

  constructor(needs: ReaderNeeds, reading: Reading) {
    this.#needs = needs;
    this.walk = reading;
    this.searchFor(needs.query.text);
  }

  get page(): number {
    return Math.max(2, this.walk.viewport.height - 1);
  }

  get pattern(): RegExp | undefined {
    return this.#search?.matches.search.highlight;
  }

  /** One step goes from passage to passage, and more scroll by lines. */
  move(by: number): void {
    const { viewport } = this.walk;
    this.#onKey();
    if (Math.abs(by) === 1) viewport.step(by as Direction);
    else viewport.scroll(by);
    viewport.settle();
  }

  choose(): void {
    this.#onKey();
    if (!toggleFold(this.walk)) throw new Refusal('All of it is shown; D opens its details');
  }

  /** Going back, it stops first at the start of this turn. */
  moveToTurn(direction: Direction): void {
    const { script, viewport } = this.walk;
    const at =
      direction === 1
        ? script.turnStarts.find((start) => start > viewport.at)
        : script.turnStarts.findLast((start) => start < viewport.at);
    if (at === undefined) throw new Refusal(`No turn ${direction === 1 ? 'below' : 'above'}`);
    this.#onKey();
    [viewport.at, viewport.row] = [at, 0];
  }

  searchFor(text: string): void {
    this.close();
    this.#hit = undefined;
    this.#search =
      text.trim() === ''
        ? undefined
        : { text, matches: this.#needs.query.searchSession(text, this.walk.name) };
  }

  async findMatch(direction: Direction): Promise<void> {
    if (!this.#search) throw new Refusal('Press / and type a word first');
    const { text, matches } = this.#search;
    await matches.completed();
    this.sync();
    this.#onKey();
    this.#hit = seek(this.walk, matches, direction, this.#hit);
    if (!this.#hit) throw new Refusal(`Nothing in this session matches ${text}`);
  }

  sync(): void {
    const { typesetter } = this.walk;
    typesetter.page = { ...typesetter.page, pattern: this.pattern };
    this.walk.sync();
  }

  close(): void {
    this.#search?.matches.close();
  }

  fit({ width, height }: Size): ReaderModel {
    const { cards, marks, reviewer } = this.#needs;
    const { script, viewport, typesetter, folds, passage, selected, name, isSticky } = this.walk;
    const split = readerSplit(width);
    typesetter.page = { width: split.text, pattern: this.pattern };
    viewport.height = Math.max(1, height - 1);
    const passages = passage ? this.#scroll() : [];
    const turnAt = (number: number): Shown | undefined => {
      const at = script.turnStarts[number - 1];
      return at === undefined ? undefined : cards.get(script.handleAt(at));
    };
    const turn = passage?.turnNumber ?? 0;
    const turns = script.turnStarts.length;
    const topTurn = passage ? script.passages[viewport.inSight().next().value?.at ?? 0]!.turnNumber : 0;
    const listed = split.contents > 0 ? Math.min(turns, viewport.height) : 0;
    const firstListed = clamp(turn - Math.ceil(listed / 2), 0, turns - listed) + 1;
    return {
      type: 'reader',
      name: cards.mask(name),
      session: cards.get(script.session)?.card,
      selected: cards.get(selected)?.card,
      modes: [
        marks.size > 0 && `${marks.size} marked`,
        reviewer.isBlind && 'blind',
        folds.manner.showsThinking && 'thinking',
        isSticky && 'following',
        cards.isRevealed && 'secrets shown',
      ].flatMap((mode) => mode || []),
      search: this.#search && {
        text: this.#needs.cards.mask(this.#search.text),
        steps: this.#search.matches.length,
      },
      turn,
      turns,
      hasMore: passage !== undefined && !this.#endWasInSight,
      request: { number: topTurn, card: turnAt(topTurn)?.card },
      passages,
      contents: Array.from({ length: listed }, (_, at) => ({
        number: firstListed + at,
        card: turnAt(firstListed + at)?.card,
      })),
    };
  }

  #onKey(): void {
    this.walk.isSticky = false;
    this.#endWasInSight = false;
  }

  #scroll(): PassageModel[] {
    const { script, viewport, typesetter } = this.walk;
    viewport.settle();
    // What arrives under an end that was in sight scrolls in, for as long as the cursor can stay on screen.
    if (this.#endWasInSight) viewport.row -= clamp(viewport.linesBelow, 0, viewport.row);
    this.#endWasInSight = viewport.linesBelow <= 0;
    return Array.from(viewport.inSight(), ({ at, from, to }) => ({
      isRow: from === 0 && ['call', 'fold'].includes(script.passages[at]!.part),
      lines: typesetter.linesAt(at).slice(from, to),
      isSelected: at === viewport.at,
      isMarked: script.isHome(at) && this.#needs.marks.has(script.handleAt(at).key),
      pointer: this.#hit?.at === at ? this.#hit.line - from : undefined,
    }));
  }
}
