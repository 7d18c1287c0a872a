import { leftoversOf } from '../../model/beads-shape.ts';
import type { Retry, Setup, Step } from '../../model/step.ts';
import { dollars } from '../../model/tokens.ts';
import { grouped } from '../../text/format.ts';
import { asText, type JsonObject } from '../../text/json.ts';
import { dotted, span, type Line } from '../../text/line.ts';
import { line, markdown, members, namedValues, prose, section, type Block } from '../document.ts';

export const FOLDED_LINES = 6;
export const FOLDED_PROSE_LINES = 12;

export const compaction = (isHere: boolean | undefined): Block[] =>
  isHere ? [line([span('── context compacted here ──', 'warn')])] : [];

export const retryBlocks = (retries: readonly Retry[] = []): Block[] =>
  retries.map(({ error, action }) =>
    prose(`attempt failed: ${asText(error)} (${asText(action) || 'no decision'})`, 'warn'),
  );

export function setupSections({ system, tools = [] }: Setup): Block[] {
  const offered = tools.map(({ name, description }) => [name, description || '(no description)']);
  return [
    ...section('System prompt', markdown(system)),
    ...section(`Tools offered (${tools.length})`, namedValues(Object.fromEntries(offered))),
  ];
}

function tokenSection({ usage = [] }: Step): Block[] {
  const count = (tokens: number | undefined, name: string): Line | undefined =>
    tokens === undefined ? undefined : [span(grouped(tokens)), span(` ${name}`, 'dim')];
  const lines = usage.map(({ model, input, output, cacheRead, cacheWrite, cost }) =>
    dotted(
      span(model, 'model'),
      count(input, 'in'),
      count(output, 'out'),
      count(cacheRead, 'cache read'),
      count(cacheWrite, 'cache write'),
      cost !== undefined && span(dollars(cost)),
    ),
  );
  return section('Tokens', lines.map(line));
}

/** What is recorded of a step and has no place of its own. */
function unshown(step: Step): JsonObject {
  return {
    ...leftoversOf(step),
    ...(step.usage && { tokens: undefined }),
    ...(step.isUndone && { undone: undefined }),
  };
}

/** The end of a detail view: some values of the view's choosing, and all that it has not shown. */
export const detailsBlocks = (step: Step, first: JsonObject = {}): Block[] => [
  ...tokenSection(step),
  ...members({ ...first, ...unshown(step) }, 'Details'),
];

/** The same for a step of a conversation, whose values stay in one table however long they are. */
export function placeBlocks(step: Step, place: JsonObject): Block[] {
  const { session, subagent, stored } = step;
  return [
    ...tokenSection(step),
    ...section(
      'Details',
      namedValues({ session, ...place, subagent, transcript: stored?.extra?.transcript }),
    ),
    ...members(unshown(step), 'Also recorded'),
  ];
}
