import { rawRows, type RowPack } from '../../index/row-packs.ts';
import { is, type Setup, type Step } from '../../model/step.ts';
import { tell, tellHeld, type Telling } from './telling.ts';
import type { Joined } from '../../index/rows.ts';

const unpacked = (pack: RowPack): Joined => Array.from(rawRows(pack), (row) => row.unpack())[0]!;

export const isContext = (step: Step): boolean => is(step, 'turn') && step.body.isContext === true;

/** The turns of one conversation, each read at most once and only if it is needed. */
export class Turns {
  readonly #packs: readonly RowPack[];
  readonly #steps: Step[] = [];
  readonly #told: Telling[] = [];

  /** A pack for each turn, with the steps that it holds as companions. */
  constructor(packs: readonly RowPack[]) {
    this.#packs = packs;
  }

  step(place: number): Step {
    return (this.#steps[place] ??= unpacked({ ...this.#packs[place]!, companions: new Map() }).step);
  }

  told(place: number): Telling {
    return (this.#told[place] ??= tell(this.step(place), unpacked(this.#packs[place]!).companions));
  }

  /** Whether the model went on to have it before it, and it reads as a turn. */
  stands(place: number): boolean {
    const step = this.step(place);
    return !step.isUndone && (this.told(place).asked.length > 0 || isContext(step));
  }

  /** Newest first. */
  *before(place: number): Generator<Telling> {
    for (let at = place - 1; at >= 0; at--) if (this.stands(at)) yield this.told(at);
    const first = this.step(0);
    if (is(first, 'run')) yield* (first.body.earlier ?? []).toReversed().map((turn) => tellHeld(first, turn));
  }

  setupAt(place: number): Setup {
    const setup: Setup = {};
    for (let at = 0; at <= place; at++) {
      const { body } = this.step(at);
      if ('system' in body) setup.system = body.system ?? setup.system;
      if ('tools' in body) setup.tools = body.tools ?? setup.tools;
    }
    return setup;
  }
}
