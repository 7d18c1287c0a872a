// An outline is a step with the places of its texts instead of the texts, which are found again in the transcript.

import type { Step } from '../../model/step.ts';
import { asText, isBlank, type JsonObject } from '../../text/json.ts';
import type { Draft } from './draft.ts';
import type { TranscriptFormat } from './format.ts';
import { PARAGRAPH_BREAK, Quotable, Quote, sizeOf } from './quote.ts';
import type { Excerpt, Place, ReadBytes, SearchRange } from './quote.ts';
import { spilledOutput } from './spill.ts';

const PLACES = '@';
const LONGEST_ERROR = 300;

/** A transcript, as far as its steps depend on it. A pipe has no path. */
export interface Whence {
  format: TranscriptFormat;
  path: string | undefined;
}

/** A search takes no `type` for text, so that is what an outline calls the kind of an aside. */
const outlineKey = (key: string): string => (key === 'kind' ? 'type' : key);

function errorIn(output: string): string {
  const lines = output
    .slice(0, 4000)
    .replace(/<\/?tool_use_error>|^Exit code \d+/g, '')
    .split('\n');
  const filled = lines.map((line) => line.trim()).filter(Boolean);
  return (
    filled.find((line) => /error|fail|fatal|denied|not found/i.test(line)) ??
    filled[0] ??
    'failed'
  ).slice(0, LONGEST_ERROR);
}

/** Adds what follows from a step's texts. True if its output stands in a file of its own. */
function complete(step: Step, { format, path }: Whence): boolean {
  const { body } = step;
  if (body.type !== 'tool-call') return false;
  body.action = format.actionOf(body.input, body.tool);
  const spill = path === undefined ? undefined : format.spillOf?.(asText(body.output), path);
  if (spill) body.output = spilledOutput(spill) ?? body.output;
  if (step.status === 'failed') step.error = errorIn(asText(body.output));
  return spill !== undefined;
}

/** Sets a member of a draft in the step, with its texts, and in the outline, with their places. */
function unfold(
  value: unknown,
  key: string | number,
  step: object,
  outline: object,
  quoted: Excerpt[],
): void {
  let [whole, placed] = [value, value];
  if (value instanceof Quote) {
    whole = value.value;
    if (isBlank(whole)) return;
    quoted.push(...value.excerpts);
    placed = { [PLACES]: value.excerpts.map(({ place }) => place) };
  } else if (typeof value === 'object' && value !== null) {
    const [wholes, places] = Array.isArray(value) ? [[], []] : [{}, {}];
    for (const name in value) {
      const member = (value as JsonObject)[name];
      if (member !== undefined) unfold(member, name, wholes, places, quoted);
    }
    [whole, placed] = [wholes, places];
  }
  (step as JsonObject)[key] = whole;
  (outline as JsonObject)[outlineKey(String(key))] = placed;
}

export interface Outlined {
  step: Step;
  outline: Step;
  ranges: SearchRange[];
}

/** A draft that has settled lets go of its texts here. */
export function outlineOf(draft: Draft, whence: Whence): Outlined {
  const [steps, outlines, quoted] = [[] as Step[], [] as Step[], [] as Excerpt[]];
  unfold(draft.step, 0, steps, outlines, quoted);
  const ranges = quoted.map(({ range }) => range);
  if (complete(steps[0]!, whence)) ranges.push({ offset: 0, length: 0, fit: 'encoded', isPlainAscii: true });
  if (draft.isSettled) for (const excerpt of quoted) excerpt.forget();
  return { step: steps[0]!, outline: outlines[0]!, ranges };
}

/** The step that an outline stands for. Undefined if the transcript no longer holds what it did. */
export function stepOfOutline(outline: Step, whence: Whence, read: ReadBytes): Step | undefined {
  const source = new Quotable(whence.format.extractors, read);
  let isIntact = true;
  const valueAt = (place: Place): unknown => {
    const found = source.find(place);
    isIntact &&= found !== undefined && sizeOf(found.value) === place[4];
    return found?.value;
  };
  const filled = (value: unknown, isListed: boolean): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => filled(item, true));
    const places = (value as Record<typeof PLACES, Place[] | undefined>)[PLACES];
    if (places) return places.length === 1 ? valueAt(places[0]!) : places.map(valueAt).join(PARAGRAPH_BREAK);
    const members: JsonObject = {};
    for (const key in value)
      members[isListed && key === outlineKey('kind') ? 'kind' : key] = filled(
        (value as JsonObject)[key],
        false,
      );
    return members;
  };
  const step = filled(outline, false) as Step;
  if (!isIntact) return undefined;
  complete(step, whence);
  return step;
}
