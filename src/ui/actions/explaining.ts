import type { Author, Explanation } from '../../analysis/why/explanation.ts';
import { layOut, UNWRAPPED } from '../../render/layout.ts';
import { causeRow, explanationParts } from '../../render/why.ts';
import { span } from '../../text/line.ts';
import { Reading } from '../reader/reading.ts';
import { Handle } from '../state/handle.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import { MenuView } from '../views/menu.ts';
import { openStory, type OpeningNeeds } from './opening.ts';

type Needs = OpeningNeeds & Uses<'cursor' | 'messages'>;

/** Opens the reader at a step, in full, over a list whose cursor is on that step or its session. */
export function readAt(needs: Needs, handle: Handle, remark: string): void {
  const { store, query, cursor, messages } = needs;
  const { index } = store;
  const record = handle.recordIn(index);
  if (record === undefined) throw new Refusal('That step is no longer in the transcripts');
  cursor.select(query.unit === 'sessions' ? new Handle(index, index.sessions.of(record)) : handle);
  openStory(needs, handle, { isExact: true });
  const { walk } = needs.views.top;
  // In brief, a command that writes a file would show only what it printed.
  if (walk instanceof Reading && walk.passage?.part === 'call') {
    walk.folds.setExtent(walk.viewport.at, 'whole');
    walk.openAt(handle);
  }
  messages.say(remark);
}

/** Opens the reader at the likeliest cause, over a menu of them all. A whole file has no likeliest, so the menu comes first. */
export function startAtCauses(needs: Needs, explanation: Explanation): void {
  const { index, type, causes, note } = explanation;
  const follow = ({ record, evidence }: Author): void => {
    const others = causes.length > 1 && `Esc lists all ${causes.length} sessions`;
    const remark = [`Inferred: ${evidence}`, others || note].filter(Boolean).join(' · ');
    readAt(needs, new Handle(index, record), remark);
  };
  if (causes.length > 1) {
    const heading = [
      span(`${causes.length} sessions ${type === 'file' ? 'changed this file' : 'wrote this'}`, 'accent'),
      span(`  the ${type === 'file' ? 'newest' : 'likeliest'} first; Enter reads one`, 'dim'),
    ];
    const { mask } = needs.cards;
    const parts = explanationParts(explanation, mask, (author) => causeRow(index, author, mask));
    const menu = new MenuView(heading, (width) =>
      parts.flatMap(({ blocks, author }) =>
        [...layOut(blocks, { width: author ? UNWRAPPED : width }), []].map((line, at) => ({
          line,
          choose: author && at === 0 ? () => follow(author) : undefined,
        })),
      ),
    );
    needs.views.open(menu);
  }
  if (causes.length === 1 || type !== 'file') follow(causes[0]!);
}
