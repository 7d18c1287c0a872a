import { leftoversOf } from '../../model/beads-shape.ts';
import type { Retry, Step } from '../../model/step.ts';
import { asText, type JsonObject } from '../../text/json.ts';
import { span } from '../../text/line.ts';
import { namedValues, line, members, prose, section, type Block } from '../document.ts';

export const FOLDED_LINES = 6;
export const FOLDED_PROSE_LINES = 12;

export const compaction = (isHere: boolean | undefined): Block[] =>
  isHere ? [line([span('── context compacted here ──', 'warn')])] : [];

export const retryBlocks = (retries: readonly Retry[] = []): Block[] =>
  retries.map(({ error, action }) =>
    prose(`attempt failed: ${asText(error)} (${asText(action) || 'no decision'})`, 'warn'),
  );

/** The end of a detail view: some values of the view's choosing, and all that it has not shown. */
export const detailsBlocks = (step: Step, first: JsonObject = {}): Block[] =>
  members({ ...first, ...leftoversOf(step) }, 'Details');

/** The same for a step of a conversation, whose values stay in one table however long they are. */
export function placeBlocks(step: Step, place: JsonObject): Block[] {
  const { session, subagent, stored } = step;
  return [
    ...section(
      'Details',
      namedValues({ session, ...place, subagent, transcript: stored?.extra?.transcript }),
    ),
    ...members(leftoversOf(step), 'Also recorded'),
  ];
}
