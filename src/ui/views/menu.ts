import type { Line } from '../../text/line.ts';
import type { MenuModel, Size } from '../frame.ts';
import { clamp, scrolledTo } from '../geometry.ts';
import type { View } from './view.ts';

export interface MenuItem {
  line: Line;
  /** Makes the line one that the cursor stops on. */
  choose?: () => void;
}

/** Lines to read, some of which may be chosen. With none to choose, the keys scroll. */
export class MenuView implements View {
  readonly scope = 'menu';
  page = 20;
  readonly #heading: Line;
  readonly #itemsFor: (width: number) => MenuItem[];
  #items: MenuItem[];
  #width = 76;
  #top = 0;
  /** The place of the selected item among those that can be chosen. */
  #choice = 0;

  constructor(heading: Line, itemsFor: (width: number) => MenuItem[]) {
    this.#heading = heading;
    this.#itemsFor = itemsFor;
    this.#items = itemsFor(this.#width);
  }

  move(by: number): void {
    const { length } = this.#choices;
    const wanted = this.#choice + by;
    this.#choice = clamp(wanted, 0, length - 1);
    // Past the first and last choice, the lines around them scroll into sight.
    if (wanted !== this.#choice || length === 0) this.#top = clamp(this.#top + by, 0, this.#items.length);
  }

  choose(): void {
    this.#choices[this.#choice]?.choose?.();
  }

  fit({ width, height }: Size): MenuModel {
    if (width - 4 !== this.#width) this.#items = this.#itemsFor((this.#width = width - 4));
    const items = this.#items;
    const current = this.#choices[this.#choice];
    this.page = height;
    this.#top = clamp(this.#top, 0, items.length - height);
    if (current) this.#top = scrolledTo(this.#top, items.indexOf(current), height, items.length);
    return {
      type: 'menu',
      heading: this.#heading,
      hasMore: this.#top + height < items.length,
      items: items
        .slice(this.#top, this.#top + height)
        .map((item) => ({ line: item.line, isSelected: item === current })),
    };
  }

  get #choices(): MenuItem[] {
    return this.#items.filter(({ choose }) => choose);
  }
}
