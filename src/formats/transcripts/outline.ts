// An outline is a step with the places of its texts instead of the texts, which are found again in the transcript.

import type { Step } from '../../model/step.ts';
import { asText, isBlank, type JsonObject } from '../../text/json.ts';
import { tellingLine } from '../../text/output/telling-line.ts';
import type { Draft } from './draft.ts';
import type { TranscriptFormat } from './format.ts';
import { PARAGRAPH_BREAK, Quotable, Quote, sizeOf } from './quote.ts';
import type { Excerpt, Place, ReadBytes, SearchRange } from './quote.ts';
import { spilledOutput } from './spill.ts';

const PLACES = '@';
const ASIDES: ReadonlySet<string> = new Set(['opening', 'asides', 'closing']);
/** A search passes over these. */
const SETUP: ReadonlySet<string> = new Set(['system', 'tools']);

/** A transcript, as far as its steps depend on it. A pipe has no path. */
export interface Whence {
  format: TranscriptFormat;
  path: string | undefined;
}

/** Adds what follows from a step's texts. Gives the file of its own in which its output stands, if any. */
function complete(step: Step, { format, path }: Whence): string | undefined {
  const { body } = step;
  if (body.type === 'session' && path !== undefined) body.title = format.titleBeside?.(path) || body.title;
  if (body.type !== 'tool-call') return undefined;
  body.action = format.actionOf(body.input, body.tool);
  const spill = path === undefined ? undefined : format.spillOf?.(asText(body.output), path);
  if (spill) body.output = spilledOutput(spill) ?? body.output;
  return spill;
}

/** The index has no need of it, since the status says as much. */
function withError(step: Step): Step {
  if (step.body.type === 'tool-call' && step.status === 'failed')
    step.error = tellingLine(asText(step.body.output)) || 'failed';
  return step;
}

/** Gives the copies of a part of a draft its texts, and their places. */
function unfold(whole: JsonObject, placed: JsonObject, quoted: Excerpt[]): void {
  for (const key in whole) {
    const member = whole[key];
    if (typeof member !== 'object') continue;
    if (member instanceof Quote) {
      const isEmpty = isBlank((whole[key] = member.value));
      if (isEmpty) whole[key] = undefined;
      else if (!SETUP.has(key)) quoted.push(...member.excerpts);
      placed[key] = isEmpty ? undefined : { [PLACES]: member.excerpts.map(({ place }) => place) };
    } else if (ASIDES.has(key) && member) {
      const asides = (whole[key] = (member as JsonObject[]).map((aside) => ({ ...aside })));
      placed[key] = asides.map((aside) => {
        // A search takes no `type` for text, so that is what an outline calls the kind of an aside.
        const outline = { type: aside.kind, text: undefined, from: aside.from };
        unfold(aside, outline, quoted);
        return outline;
      });
    }
  }
}

export interface Outlined {
  step: Step;
  outline: Step;
  ranges: SearchRange[];
  spill: string | undefined;
}

function unfolded(draft: Draft): { step: Step; outline: Step; quoted: Excerpt[] } {
  const copy = (): Step & JsonObject & { body: JsonObject } =>
    ({ ...draft.step, body: { ...draft.step.body } }) as never;
  const [step, outline, quoted] = [copy(), copy(), [] as Excerpt[]];
  // Its home knows the format.
  (outline as JsonObject).format = undefined;
  unfold(step, outline, quoted);
  unfold(step.body, outline.body, quoted);
  return { step, outline, quoted };
}

/** A step with all its texts, for a source in which they cannot be found again. */
export function wholeStepOf(draft: Draft, format: TranscriptFormat): Step {
  const { step } = unfolded(draft);
  complete(step, { format, path: undefined });
  return withError(step);
}

/** A draft that has settled lets go of its texts here. */
export function outlineOf(draft: Draft, whence: Whence): Outlined {
  const { step, outline, quoted } = unfolded(draft);
  const ranges = quoted.map(({ range }) => range);
  const spill = complete(step, whence);
  if (spill !== undefined) ranges.push({ offset: 0, length: 0, fit: 'encoded', isPlainAscii: true });
  if (draft.isSettled) for (const excerpt of quoted) excerpt.forget();
  return { step, outline, ranges, spill };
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
      members[isListed && key === 'type' ? 'kind' : key] = filled((value as JsonObject)[key], false);
    return members;
  };
  const step = filled(outline, false) as Step;
  if (!isIntact) return undefined;
  complete(step, whence);
  return withError(step);
}
