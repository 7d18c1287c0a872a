import { isFromTranscript, isUnfinishedTurn } from '../formats/transcripts/calls.ts';
import type { Link } from '../index/label-links.ts';
import type { LogIndex } from '../index/log-index.ts';
import { requireEntry } from '../index/rows.ts';
import type { Entry } from '../model/entry.ts';
import { keyOf } from '../model/hash.ts';
import { verdictIn } from '../model/labels.ts';
import { contentDigest } from '../model/seal.ts';
import { asObject, asText, canonicalJson } from '../text/json.ts';

/** An entry as a reviewer saw it. It stays true whatever then happens to the log, as a record's number does not. */
export interface Sighting {
  readonly key: number;
  readonly entry: Entry;
  /** A turn's calls, where a copy of them is kept with its label. */
  readonly calls: readonly Entry[];
  readonly digest: number;
}

type CallState = readonly [key: number, isRunning: boolean];

/** What a verdict is about. Figures that come late, such as a duration, are no part of it. */
function judgedContent(entry: Entry, calls: readonly CallState[]): string[] {
  const { prompt = '', response = '', error = '' } = entry;
  const { latency_ms: _, ...extra } = asObject(entry.extra);
  if (!isFromTranscript(entry))
    return [prompt, response, error, asText(entry.tool_name), asText(entry.exit_code), canonicalJson(extra)];
  if (entry.kind === 'tool_call') return [canonicalJson(extra.input), asText(extra.output)];
  const states = calls.map(([key, isRunning]) => `${key} ${isRunning}`).toSorted();
  return [prompt || asText(extra.task), response, states.join()];
}

const contentAt = (index: LogIndex, entry: Entry): string[] =>
  judgedContent(
    entry,
    index.callsOf(entry.id).map((call) => [index.keyOf(call), index.isRunning(call)]),
  );

/** `entry`: the record as it was shown, where that may be older than what the file holds now. */
export function sightingOf(index: LogIndex, record: number, entry = requireEntry(index, record)): Sighting {
  const calls = index.originOf(record).home.type === 'private' ? index.callsOf(entry.id) : [];
  return {
    key: index.keyOf(record),
    entry,
    calls: calls.map((call) => requireEntry(index, call)),
    digest: contentDigest(contentAt(index, entry)),
  };
}

/** Whether a text is what a copy with its secrets replaced was made from. */
function isCopyOf(copy: string, text: string): boolean {
  const [first, ...others] = copy.split(/"?\[REDACTED:[\w-]+\]"?/);
  const whole = text.toWellFormed();
  if (others.length === 0) return copy === whole;
  const last = others.pop()!;
  let at = whole.startsWith(first!) ? first!.length : Infinity;
  for (const part of others) at = whole.includes(part, at) ? whole.indexOf(part, at) + part.length : Infinity;
  return whole.endsWith(last) && at <= whole.length - last.length;
}

/** Those of a record's standing labels that were given for other content than it has now. */
export function outdatedLabels(index: LogIndex, record: number): Link[] {
  const { home } = index.originOf(record);
  const isTurn = (): boolean => index.valueOf('run', record) !== '';
  const canTell = ({ seal }: Link): boolean => seal !== 0 || isTurn();
  const labels = index.labels.everPutOn(record).some(canTell) ? index.labels.standing(record) : [];
  const entry = labels.length > 0 ? index.entry(record) : undefined;
  if (!entry) return [];
  const content = contentAt(index, entry);
  const digest = contentDigest(content);
  return labels.filter(({ seal, record: labelRecord }) => {
    if (seal === digest) return false;
    // A copy that stands in for a deleted transcript has lost its secrets, so no seal fits it.
    if (seal !== 0 && entry.extra?.transcript === undefined) return true;
    const label = index.entry(labelRecord);
    const [copy, ...calls] = (home.type === 'private' && label && home.copiesFor(label)) || [];
    if (!copy) return Boolean(label?.extra?.unfinished) && !isUnfinishedTurn(entry);
    const states = calls.map(({ id, extra }): CallState => [keyOf(id), extra?.status === 'running']);
    return !judgedContent(copy, states).every((part, at) => isCopyOf(part, content[at] ?? ''));
  });
}

/** Whether a record is no longer what was judged. Its tags count only while it has no verdict. */
export function isChanged(index: LogIndex, record: number): boolean {
  const outdated = outdatedLabels(index, record);
  const isVerdict = ({ value }: Link): boolean => verdictIn(value) !== undefined;
  return outdated.some(isVerdict) || (outdated.length > 0 && !index.labels.standing(record).some(isVerdict));
}
