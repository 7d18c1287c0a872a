import { setImmediate as nextTurn } from 'node:timers/promises';
import { likenessOf } from '../../model/likeness.ts';
import type { LogIndex } from '../../index/log-index.ts';
import { keyOf } from '../../model/hash.ts';
import { grouped } from '../../text/format.ts';
import { textOf } from '../dataset/telling.ts';
import { gistOf } from './entries.ts';

/** Repeats are looked for among this many, since far fewer fit in a report. */
const MOST_READ = 2000;
const READ_AT_ONCE = 100;

/** Equal for steps that say the same, but for their numbers and names, and have the same labels. */
function repeatKey(index: LogIndex, record: number): number {
  const step = index.require(record);
  const [verb, text] = gistOf(step);
  const said =
    step.body.type === 'change' ? likenessOf(textOf(text)) : [textOf(text), step.response, step.error];
  const labels = index.labels
    .standing(record)
    .map((link) => [link.reviewer, link.value.toLowerCase(), link.reason, link.correction]);
  return keyOf(JSON.stringify([verb, index.valueOf('tool', record), said, labels.map(String).toSorted()]));
}

export interface Fold {
  /** Never log text, which would be read as HTML there. */
  summary: string;
  records: ArrayLike<number> & Iterable<number>;
  write: (repeats: readonly number[]) => string;
  /** What stands between its entries. */
  gap: string;
  /** The most characters that they may take. */
  room: number;
}

/** A section that is closed until it is clicked. It counts what it has no room for. */
export async function folded(index: LogIndex, { summary, records, write, gap, room }: Fold): Promise<string> {
  if (records.length === 0) return '';
  const repeats = new Map<number, number[]>();
  for (let at = 0; at < Math.min(records.length, MOST_READ); at++) {
    if (at % READ_AT_ONCE === 0) await nextTurn();
    const key = repeatKey(index, records[at]!);
    if (repeats.get(key)?.push(records[at]!) === undefined) repeats.set(key, [records[at]!]);
  }
  const texts: string[] = [];
  let left = records.length;
  for (const same of repeats.values()) {
    const text = write(same);
    if ((room -= text.length + gap.length) < 0) break;
    texts.push(text);
    left -= same.length;
  }
  const rest = left > 0 && `…and ${grouped(left)} more, which \`auditlens export --format csv\` gives.`;
  const body = [texts.join(gap), rest].filter(Boolean).join('\n\n');
  return `<details>\n<summary>${summary}</summary>\n\n${body}\n\n</details>`;
}
