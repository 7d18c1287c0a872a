import { extentOf } from '../../io/json/brackets.ts';
import { storedForm, toEntry, type Entry } from '../../model/entry.ts';
import type { Copy } from '../../model/step.ts';
import { asNumber, asObject, asText, type JsonObject } from '../../text/json.ts';
import { BACKSLASH, OPEN_BRACE, OPEN_BRACKET, QUOTE } from '../../text/bytes.ts';

/** What an exported row has under `carried`, so that it opens again whole. */
export interface Carried {
  /** The row of its session, on the first row of each. */
  session?: JsonObject;
  /** Its labels that no longer stand, and the retractions among them. */
  labels?: JsonObject[];
  body?: JsonObject;
  /** The ids of those of its standing labels that were given for this content, and for other content. */
  current?: string[];
  outdated?: string[];
  /** The digest of a turn whose calls were not all exported. */
  digest?: number;
}

const VERDICTS: readonly unknown[] = ['good', 'bad', 'disputed'];

/** Whether it is a row as `export` and `list --json` write one. An entry may have a `verdict` or `labels` of its own. */
export function isExportedRow({ verdict, labels }: JsonObject): boolean {
  return (
    Array.isArray(labels) &&
    (verdict === null || (VERDICTS.includes(verdict) && labels.length > 0)) &&
    labels.every((label) => asObject(label).kind === 'label')
  );
}

/** The entry that a row was made from. */
export function entryIn(row: Entry): Entry {
  const { verdict: _, labels: __, carried: ___, ...fields } = storedForm(row);
  // They are found anew, and never stored.
  if (Array.isArray(fields.signals) && fields.signals.every((name) => typeof name === 'string'))
    delete fields.signals;
  const named = Object.entries(fields).map(([name, value]) => [
    name.replace(/^stored_(?=(?:verdict|labels|signals|carried)$)/, ''),
    value,
  ]);
  return toEntry(Object.fromEntries(named) as JsonObject);
}

const idsIn = (value: unknown): string[] => (Array.isArray(value) ? value.map(asText) : []);

export function copyIn(row: Entry): Copy {
  const { current, outdated, digest } = asObject(row.carried);
  const isDigest = Number.isSafeInteger(digest) && asNumber(digest)! > 0 && asNumber(digest)! < 2 ** 40;
  return {
    row,
    current: idsIn(current),
    outdated: idsIn(outdated),
    digest: isDigest ? asNumber(digest) : undefined,
  };
}

/** The other ids by which a row's labels name it. */
export function formerIdsIn({ id, labels, carried }: Entry): string[] {
  const all = [labels, asObject(carried).labels].flat().map(asObject);
  const own = new Set([id, '', ...all.map((label) => asText(label.id))]);
  return [...new Set(all.map((label) => asText(label.parent_id)))].filter((name) => !own.has(name));
}

/** The objects and lists directly within some valid JSON, each with the key before it. */
function* valuesIn(json: Buffer): Generator<[key: string, value: Buffer]> {
  for (let at = 1, keyStart = 0, keyEnd = 0; at < json.length; at++) {
    if (json[at] === QUOTE) {
      for (keyStart = ++at; at < json.length && json[at] !== QUOTE; at++) if (json[at] === BACKSLASH) at++;
      keyEnd = at;
    } else if (json[at] === OPEN_BRACE || json[at] === OPEN_BRACKET) {
      const { end } = extentOf(json, at);
      if (end < 0) return;
      yield [json.toString('latin1', keyStart, keyEnd), json.subarray(at, end)];
      at = end - 1;
    }
  }
}

/** The JSON of the labels and the session within a row's. Each is a record of its own, read from where it stands. */
export function recordsWithin(json: Buffer, isCarried = false): Buffer[] {
  return [...valuesIn(json)].flatMap(([key, value]) => {
    if (key === 'carried') return isCarried ? [] : recordsWithin(value, true);
    if (key === 'labels') return Array.from(valuesIn(value), ([, label]) => label);
    return key === 'session' && isCarried ? [value] : [];
  });
}
