import { isAscii, isUtf8 } from 'node:buffer';
import { hasMisfits, toEntry } from '../../model/entry.ts';
import { TOO_LONG } from '../../io/json/limits.ts';
import { SMALL_STRING_BYTES, type Lines } from '../../io/json/lines.ts';
import { parseRecord } from '../../io/json/parse-record.ts';
import type { Step } from '../../model/step.ts';
import { isBlank } from '../../text/json.ts';
import { copiesWithin } from './records.ts';
import { isCanonical } from './canonical.ts';
import { Shapes } from './shapes.ts';
import { Skimmer, type Particulars } from './skim.ts';
import { stepOf } from './step.ts';
import { NEWLINE } from '../../text/bytes.ts';

/** Past this, a line could hold enough escapes to overflow the pattern's stack. */
const LONGEST_SKIMMED = 2 ** 20;
/** An escaped character, or a number that prints otherwise than it is stored, as `1e3` does. */
const ESCAPED_TEXT = /\\u(?!00[01])|(?:\d[eE][+-]?\d+|\d{16}|\.0{6}\d*)\s*[,\]}]/;

/**
 * How a line spells its entry. `canonical`: as bd writes it. `literal`: otherwise, but with all its text as
 * plain UTF-8, so that a byte search cannot miss any. `encoded`: not even that.
 */
export type Spelling = 'canonical' | 'literal' | 'encoded';

const spellingOf = (json: Buffer): Spelling =>
  ESCAPED_TEXT.test(json.toString('latin1')) ? 'encoded' : 'literal';

export interface ScanSink {
  addLine: (step: Step, offset: number, length: number, spelling: Spelling, isPlainAscii: boolean) => void;
  /** A canonical line whose step is like one that was parsed, but for its particulars. */
  addAlike: (like: Step, own: Particulars, offset: number, length: number) => void;
  /** Whether the index reads more of a call with this input. */
  isTelling: (input: string) => boolean;
  addProblem: (offset: number, message: string) => void;
}

/** Gives the line's last step. */
function parseLine(line: Buffer, offset: number, sink: ScanSink, known?: Spelling): Step | undefined {
  let step: Step | undefined;
  const { found, problem } = parseRecord(line);
  if (problem) sink.addProblem(offset, problem);
  for (const { object, start, end } of found) {
    const hasOwnId = Boolean(object.id);
    const entry = toEntry(object);
    const isAsStored = hasOwnId && !problem && !hasMisfits(entry) && !entry.created_at?.includes(' ');
    step = stepOf(entry);
    // The labels within an exported row are no part of its own text.
    const holdsMore = step.copy !== undefined && (entry.carried !== undefined || !isBlank(entry.labels));
    const spelling = isAsStored && !holdsMore ? (known ?? spellingOf(line)) : 'encoded';
    sink.addLine(step, offset + start, end - start, spelling, isAscii(line));
    for (const { step: copy, json } of holdsMore ? copiesWithin(line.subarray(start, end)) : [])
      sink.addLine(copy, offset + json.byteOffset - line.byteOffset, json.length, 'encoded', isAscii(json));
  }
  return step;
}

const shapes = new Shapes();

function scanWindow(bytes: Buffer, offset: number, sink: ScanSink, skims: boolean): void {
  const text = bytes.length <= LONGEST_SKIMMED && isUtf8(bytes) ? bytes.toString('latin1') : '';
  const line = new Skimmer(bytes, text, sink.isTelling);
  for (let start = 0; start < bytes.length;) {
    const hasShape = skims && line.skim(start);
    const like = hasShape ? shapes.stepLike(line) : undefined;
    const next = hasShape ? line.next : bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    if (like) sink.addAlike(like, line, offset + start, line.end - start);
    else {
      const spelling = isCanonical(text, start) ? 'canonical' : undefined;
      const step = parseLine(bytes.subarray(start, next), offset + start, sink, spelling);
      if (hasShape && spelling) shapes.add(line, step!, next - start);
    }
    start = next;
  }
}

/** Reads some lines of a Beads log. Skimming is slower than parsing until V8 has compiled it, so it is for large ones. */
export function scanLines({ bytes, offset, overlong }: Lines, sink: ScanSink, skims = false): void {
  for (let start = 0; start < bytes.length;) {
    let end = bytes.lastIndexOf(NEWLINE, start + SMALL_STRING_BYTES) + 1;
    if (end <= start) end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    scanWindow(bytes.subarray(start, end), offset + start, sink, skims);
    start = end;
  }
  if (overlong) sink.addProblem(offset + bytes.length, TOO_LONG);
}
