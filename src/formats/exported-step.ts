import { entryOf } from '../model/beads-shape.ts';
import { storedForm, toEntry } from '../model/entry.ts';
import type { Step } from '../model/step.ts';
import { redact } from '../secrets/redact.ts';
import { parseJson } from '../text/exact-json.ts';
import { canonicalJson, type JsonObject } from '../text/json.ts';
import { CARRIED_MEMBERS } from './beads/carried-body.ts';
import { stepOf } from './beads/step.ts';
import { maskedStep } from './masked-step.ts';

/** What a step's entry would lose of its body, with its secrets replaced. */
export function carriedBodyOf(step: Step): JsonObject | undefined {
  if (step.stored && !step.copy) return undefined;
  const read = new Map(Object.entries(stepOf(entryOf(step)).body));
  const lost = Object.entries(step.body).filter(
    ([name, value]) =>
      value !== undefined &&
      CARRIED_MEMBERS.includes(name) &&
      (!read.get(name) || canonicalJson(value) !== canonicalJson(read.get(name))),
  );
  return lost.length > 0 ? redact(Object.fromEntries(lost)) : undefined;
}

/** A step as someone who opens an export of it sees it. */
export function asExported(step: Step): Step {
  const entry = storedForm(entryOf(maskedStep(step)));
  const row = { ...entry, verdict: null, labels: [], carried: { body: carriedBodyOf(step) } };
  return stepOf(toEntry(parseJson(canonicalJson(row)) as JsonObject));
}
