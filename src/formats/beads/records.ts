import { parseRecord } from '../../io/json/parse-record.ts';
import { EVERYDAY_KINDS, toEntry } from '../../model/entry.ts';
import type { Step } from '../../model/step.ts';
import { toJson } from '../../text/exact-json.ts';
import type { JsonObject } from '../../text/json.ts';
import { copyIn, recordsWithin } from './exported-row.ts';
import { stepOf } from './step.ts';

/** The labels and the session that an exported row holds, each with its own part of the row's JSON. */
export function copiesWithin(json: Buffer): { step: Step; json: Buffer }[] {
  return recordsWithin(json).flatMap((part) =>
    parseRecord(part).found.flatMap(({ object }) => {
      const step = stepOf(toEntry(object));
      const inner = step.copy ? copiesWithin(part) : [];
      step.copy ??= copyIn(step.stored!);
      return [{ step, json: part }, ...inner];
    }),
  );
}

/** The steps of a record whose bytes are not at hand. */
export function stepsOfRecord(object: JsonObject): Step[] {
  const step = stepOf(toEntry(object));
  const within = step.copy ? copiesWithin(Buffer.from(toJson(object))) : [];
  return [step, ...within.map((copy) => copy.step)];
}

/** Whether a record says that it is an entry. A row of a table may have a `kind` of its own. */
export const isBeadsEntry = ({ kind, created_at }: JsonObject): boolean =>
  typeof kind === 'string' && (created_at !== undefined || EVERYDAY_KINDS.has(kind));
