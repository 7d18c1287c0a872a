import { is } from '../../model/step.ts';
import type { Card } from '../../render/card.ts';
import type { Page } from '../../render/layout.ts';
import { sessionFacts } from '../../render/session-summary.ts';
import { lineText, type Line } from '../../text/line.ts';
import { LazyLines } from '../../text/wrap.ts';
import { foldLine } from '../rows/passages/fold.ts';
import { headLines, passageLines } from '../rows/passages/passage.ts';
import type { Cards } from '../state/cards.ts';
import type { Summaries } from '../state/summaries.ts';
import type { Folds } from './folds.ts';
import type { Column } from './viewport.ts';

const NOTHING = new LazyLines([]);

/** Sets a session's passages in lines, as they are folded, and keeps those of the cards that are kept. */
export class Typesetter implements Column {
  page: Page;
  readonly #cards: Cards;
  readonly #summaries: Summaries;
  readonly #folds: Folds;
  readonly #set = new WeakMap<Card, Map<string, { signature: string; lines: LazyLines }>>();

  constructor({ cards, summaries }: { cards: Cards; summaries: Summaries }, folds: Folds, page: Page) {
    this.#cards = cards;
    this.#summaries = summaries;
    this.#folds = folds;
    this.page = page;
  }

  get length(): number {
    return this.#folds.script.passages.length;
  }

  heightAt(at: number, limit: number): number {
    return this.linesAt(at).count(Math.max(0, limit));
  }

  linesAt(at: number): LazyLines {
    const folds = this.#folds;
    const { script } = folds;
    const passage = script.passages[at];
    const card = passage && folds.isShown(at) && this.#cards.get(script.handleAt(at))?.card;
    if (!card) return NOTHING;
    const { part, depth, turnNumber } = passage;
    const setting = { ...this.page, depth };
    if (part === 'head') {
      const summary = this.#summaries.of(card);
      return this.#kept(card, part, [lineText(sessionFacts(summary))], () =>
        headLines(card, summary, setting),
      );
    }
    if (part === 'fold') {
      const run = folds.runAt(at);
      const isOpen = folds.isOpen(run);
      return this.#kept(card, part, [isOpen, run.calls.length], () => [
        foldLine(
          run.calls.map((call) => folds.gistAt(call)),
          { isOpen, mask: this.#cards.mask },
          setting,
        ),
      ]);
    }
    const session = this.#cards.get(script.session)?.card.step;
    const style = {
      ...setting,
      extent: folds.extentAt(at),
      showsThinking: folds.showsThinkingAt(at),
      turnNumber,
      isInRun: part === 'call' && folds.runAt(at).calls.length > 1,
      folder: session && is(session, 'session') ? session.body.folder : undefined,
      hasSubagent: (script.passages[at + 1]?.depth ?? 0) > depth,
    };
    const facts = [style.extent, style.showsThinking, style.hasSubagent, style.isInRun, turnNumber];
    return this.#kept(card, part, facts, () =>
      passageLines(part, card, {
        ...style,
        flags: this.#cards.mask(script.index.findings.flagsOf(card.record, card.step)),
      }),
    );
  }

  #kept(card: Card, part: string, facts: unknown[], set: () => Iterable<Line>): LazyLines {
    const signature = [this.page.width, this.page.pattern, ...facts].join(' ');
    if (!this.#set.has(card)) this.#set.set(card, new Map());
    const parts = this.#set.get(card)!;
    if (parts.get(part)?.signature !== signature) parts.set(part, { signature, lines: new LazyLines(set()) });
    return parts.get(part)!.lines;
  }
}
