import { is } from '../../model/step.ts';
import type { Handle } from '../state/handle.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import { ReaderView } from '../views/reader.ts';
import { Story } from '../views/story.ts';
import { ThreadView } from '../views/thread.ts';

export type OpeningNeeds = Uses<'store' | 'views' | 'cards' | 'query' | 'marks' | 'readings' | 'reviewer'>;

/** The name of the session that an entry is or belongs to, if that is a conversation and not a run. */
function conversationOf({ cards }: OpeningNeeds, handle: Handle): string | undefined {
  const step = cards.get(handle)?.stored;
  const isOfTurn = step && is(step, 'tool-call') && step.body.ordinal !== undefined;
  return step && (isOfTurn || is(step, 'turn') || is(step, 'session')) ? step.session : undefined;
}

/**
 * Opens the story around an entry: its conversation in the reader, or else the thread of its run or issue.
 * Coming the same way again finds the reader where it was left.
 */
export function openStory(needs: OpeningNeeds, handle: Handle, { isExact = false } = {}): void {
  const { store, views, cards, query, marks, readings } = needs;
  const name = conversationOf(needs, handle);
  if (!name) {
    const story = Story.of(store, handle);
    if (!story) throw new Refusal('This entry belongs to no issue and no run');
    return views.open(new ThreadView({ store, cards, query, marks }, story));
  }
  const reading = readings.open(name);
  const reader = new ReaderView(needs, reading);
  const { entrance } = reading;
  reading.entrance = handle;
  views.open(reader);
  if (!handle.is(reading.session) && (isExact || !handle.is(entrance))) reading.openAt(handle);
}
