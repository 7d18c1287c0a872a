import { content, type Block } from '../../model/document.ts';
import { storedForm } from '../../model/entry.ts';
import type { Card } from '../../render/card.ts';
import { detailBlocks } from '../../render/detail.ts';
import { layOut } from '../../render/layout.ts';
import { span, type Line } from '../../text/line.ts';
import { LazyLines } from '../../text/wrap.ts';
import type { Session } from '../session.ts';

/** Going to the end lays out every line before it, which for a text of many megabytes would take a minute. */
const MOST_LINES = 30_000;

function* capped(lines: Iterable<Line>): Generator<Line> {
  let left = MOST_LINES;
  for (const line of lines) {
    if (left-- === 0) return yield [span('… o opens the rest in a pager', 'warn')];
    yield line;
  }
}

export function entryBlocks({ isRaw, store, cards }: Session, card: Card): Block[] {
  return isRaw ? content(storedForm(card.entry)) : detailBlocks(store.index, card, cards.mask);
}

/** Keeps the layout of the last entry asked for, so that scrolling through it lays out each line once. */
export function entryPages(session: Session): (card: Card, width: number) => LazyLines {
  let last: { card: Card; signature: string; lines: LazyLines } | undefined;
  return (card, width) => {
    const pattern = session.selection.highlight;
    // The call behind a change may be among the entries that were still loading.
    const signature = `${width} ${session.isRaw} ${session.store.isLoading} ${pattern}`;
    if (last?.card !== card || last.signature !== signature) {
      last = {
        card,
        signature,
        lines: new LazyLines(capped(layOut(entryBlocks(session, card), { width, pattern }))),
      };
    }
    return last.lines;
  };
}
