import type { TagCount } from '../../analysis/review-figures.ts';
import { tagCounts } from '../../analysis/tag-counts.ts';
import { tagLines } from '../../render/review.ts';
import { grouped } from '../../text/format.ts';
import { dotted, fit, gap, selected, span, type Line } from '../../text/line.ts';
import type { ReviewModel, Size } from '../frame.ts';
import { clamp, GUTTER_CELLS, scrolledTo } from '../geometry.ts';
import { TAG_KEYS } from '../keys/binding.ts';
import { gutter } from '../rows/entry.ts';
import type { Uses } from '../state/parts.ts';
import { isSameTag } from '../state/tags.ts';
import { reviewedIn } from './shortlist.ts';
import type { View } from './view.ts';

type Needs = Uses<'store' | 'reviewer' | 'tags' | 'cards'>;

const KEY_CELLS = 2;

/** The tags that stand, the commonest first, each with its key. */
export class TagsView implements View {
  readonly scope = 'tags';
  readonly close: () => void;
  page = 20;
  readonly #needs: Needs;
  readonly #onChoose: (tag: string) => void;
  #counts: TagCount[] = [];
  /** Whose tags were counted as their own. Undefined once the log has changed. */
  #countedFor: string | undefined;
  #at = 0;
  #top = 0;

  constructor(needs: Needs, onChoose: (tag: string) => void) {
    this.#needs = needs;
    this.#onChoose = onChoose;
    this.close = needs.store.subscribe(() => (this.#countedFor = undefined));
    this.sync();
  }

  get selected(): TagCount | undefined {
    return this.#counts[this.#at];
  }

  has(name: string): boolean {
    return this.#counts.some(({ tag }) => isSameTag(tag, name));
  }

  select(name: string): void {
    const at = this.#counts.findIndex(({ tag }) => isSameTag(tag, name));
    this.move(at < 0 ? 0 : at - this.#at);
  }

  move(by: number): void {
    this.#at = clamp(this.#at + by, 0, this.#counts.length - 1);
  }

  click(_: number, line: number): boolean {
    const [row, before] = [this.#top + line, this.#at];
    if (line >= 0 && line < this.page && row < this.#counts.length) this.#at = row;
    return row === before;
  }

  choose(): void {
    if (this.selected) this.#onChoose(this.selected.tag);
  }

  sync(): void {
    const { store, reviewer } = this.#needs;
    if (this.#countedFor === reviewer.name || store.isLoading) return;
    const before = this.selected?.tag ?? '';
    this.#counts = tagCounts(store.index, reviewedIn(store.index), reviewer.name);
    this.#countedFor = reviewer.name;
    this.select(before);
  }

  fit(size: Size): ReviewModel {
    const { tags, cards, reviewer } = this.#needs;
    const counts = this.#counts;
    this.#top = scrolledTo(this.#top, this.#at, (this.page = size.height), counts.length);
    const width = size.width - GUTTER_CELLS - KEY_CELLS - 1;
    const row = (line: Line, at: number): Line => {
      const key = TAG_KEYS[tags.keyed.findIndex((tag) => isSameTag(tag, counts[at]!.tag))] ?? ' ';
      const text = [span(key, 'accent'), gap(1), ...fit(line, width)];
      const isSelected = at === this.#at;
      return [...gutter({ isSelected, isMarked: false }), ...(isSelected ? selected(text) : text)];
    };
    const lines = tagLines(cards.mask(counts), width).slice(this.#top, this.#top + size.height);
    return {
      type: 'review',
      title: [span('Tags', 'accent'), span('  in the whole log, each with its key', 'dim')],
      tally: dotted(
        reviewer.isBlind && span('blind', 'warn'),
        this.selected && span(`${grouped(this.#at + 1)} of ${grouped(counts.length)}`, 'dim'),
      ),
      lines: lines.map((line, at) => row(line, this.#top + at)),
      size,
    };
  }
}
