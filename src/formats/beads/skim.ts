// Most lines of a log differ from an earlier one only in their id, time, issue and texts. Skimming checks those, and
// hashes all the rest as the line's shape. A line with the shape of a canonical one need not be parsed.

import { INPUT_KEYS } from '../../model/beads-shape.ts';
import { saysNothing } from '../../model/change.ts';
import { isCanonicalTime } from '../../model/time.ts';
import {
  A_NUMBER,
  EMPTY,
  ID,
  INPUT,
  ISSUE,
  NAME,
  NO_REASON,
  REASON,
  SOME_TEXT,
  TARGET,
  TEXT,
  TIME,
} from './skim-roles.ts';
import {
  bytesBefore,
  CLOSE_BRACE,
  COLON,
  COMMA,
  HIGH_BITS,
  NEWLINE,
  NINE,
  OPEN_BRACE,
  QUOTE,
  RETURN,
  stopsIn,
  controlsIn,
  ZERO,
} from '../../text/bytes.ts';

/** What a line has beside its shape. */
export interface Particulars {
  id: string;
  at: string;
  issue: string;
  /** Both of a label. */
  target: string;
  reason: string;
  isPlainAscii: boolean;
}

const MOST_DIGITS = 15;
const SEED = (Math.random() * 2 ** 30) | 0;

const IS_SIMPLE_ESCAPE = new Uint8Array(256);
for (const byte of Buffer.from('"/bfnrt')) IS_SIMPLE_ESCAPE[byte] = 1;
const OTHER_ESCAPE = /\\(?:u00[01][0-9a-f]|\\(?!u))/y;
const NOT_ASCII = /[^ -~]/;
const MAY_SAY_NOTHING = /^(?:[ \\]|closed)/i;

/** Each key that is no text's, by its first four bytes. */
const [KEYS, ROLES] = [new Int32Array(1024), new Uint8Array(1024)];
const slotOf = (word: number, isInExtra: boolean): number =>
  (Math.imul(word, 0x9e3779b1) >>> 23) + (isInExtra ? 512 : 0);

function assign(isInExtra: boolean, role: number, ...keys: string[]): void {
  for (const word of keys.map((key) => Buffer.from(`${key}":`).readInt32LE())) {
    const slot = slotOf(word, isInExtra);
    if (KEYS[slot] !== 0) throw new Error('two keys have one slot');
    [KEYS[slot], ROLES[slot]] = [word, role];
  }
}

assign(false, NAME, 'kind', 'actor', 'model', 'tool_name', 'label');
assign(false, ID, 'id');
assign(false, TIME, 'created_at');
assign(false, ISSUE, 'issue_id');
assign(false, TARGET, 'parent_id');
assign(false, REASON, 'reason');
assign(true, NAME, 'field', 'new_value', 'old_value');
assign(true, REASON, 'reason');
assign(true, INPUT, ...INPUT_KEYS);

/** The text of a string's raw bytes. Being a copy, it does not keep the window that it stood in alive. */
const decoded = (raw: string): string =>
  JSON.parse(`"${NOT_ASCII.test(raw) ? Buffer.from(raw, 'latin1').toString() : raw}"`) as string;

/** Reads the lines of a window, one at a time. Its members tell of the last. */
export class Skimmer implements Particulars {
  id = '';
  at = '';
  issue = '';
  target = '';
  isPlainAscii = true;
  /** Two hashes of it. */
  shape = 0;
  check = 0;
  /** Before the line break, and after it. */
  end = 0;
  next = 0;
  #reason = '';
  /** Of the last string. */
  #hasEscapes = false;
  /** The place of the next backslash. */
  #escape = -1;
  readonly #bytes: Buffer;
  readonly #view: DataView;
  /** Eight bytes can be read from any place before this. */
  readonly #last: number;
  readonly #text: string;
  readonly #isTelling: (input: string) => boolean;

  /** `text` is the bytes as latin1. A line with an input that `isTelling` is not skimmed, since the index reads more of it. */
  constructor(bytes: Buffer, text: string, isTelling: (input: string) => boolean) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset);
    this.#last = Math.min(text.length, this.#view.byteLength - 8);
    this.#text = text;
    this.#isTelling = isTelling;
  }

  get reason(): string {
    return this.#reason && decoded(this.#reason);
  }

  /** False if the line has to be parsed whatever its shape. */
  skim(start: number): boolean {
    const bytes = this.#bytes;
    let isInExtra = false;
    if (this.#text === '') return false;
    this.shape = SEED;
    this.check = 0;
    this.issue = this.target = this.#reason = '';
    this.end = this.#endOfLine(start);
    let at = start;
    // Each turn takes one member, from the brace or the comma before it.
    for (let sign = OPEN_BRACE; bytes[at] === sign && bytes[at + 1] === QUOTE;) {
      const key = at + 2;
      at = this.#hashName(key);
      if (at < 0 || bytes[at++] !== COLON) return false;
      sign = bytes[at] === OPEN_BRACE ? OPEN_BRACE : COMMA;
      if (sign === OPEN_BRACE) {
        isInExtra = true;
        this.#hash(OPEN_BRACE);
      } else
        at = bytes[at] === QUOTE ? this.#passString(key, at + 1, isInExtra) : this.#passOther(at, isInExtra);
      if (at < 0) return false;
    }
    if (bytes[at++] !== CLOSE_BRACE || (isInExtra && bytes[at++] !== CLOSE_BRACE)) return false;
    this.next = at + (bytes[at] === RETURN ? 2 : 1);
    return at === this.end && bytes[this.next - 1] === NEWLINE;
  }

  #hash(word: number): void {
    const shape = (this.shape = Math.imul(this.shape ^ word, 0x2c1b3c6d) ^ (this.shape >>> 15));
    this.check = (Math.imul(this.check ^ (this.check >>> 13), 0x297a2d39) + word + shape) | 0;
  }

  // Each of these gives the place after what it has passed, or -1.

  #hashName(start: number): number {
    for (let at = start; at < this.#last; at += 4) {
      const word = this.#view.getInt32(at, true);
      const stops = stopsIn(word);
      const stop = stops & -stops;
      // Up to the stop, and with it.
      this.#hash(word & (stop - 1));
      if (stop === 0) continue;
      at += bytesBefore(stop);
      return this.#bytes[at] === QUOTE ? at + 1 : -1;
    }
    return -1;
  }

  #passString(key: number, start: number, isInExtra: boolean): number {
    const role = this.#roleOf(key, isInExtra);
    if (role === NAME) return this.#hashName(start);
    const end = this.#endOfString(start);
    const standIn = end < 0 ? -1 : this.#take(role, start, end, isInExtra);
    this.#hash(standIn);
    return standIn < 0 ? -1 : end + 1;
  }

  /** A count in `extra` is left out. Where the index needs one, no line with its key is canonical. */
  #passOther(start: number, isInExtra: boolean): number {
    const bytes = this.#bytes;
    let at = start;
    if (isInExtra && bytes[at]! > ZERO && bytes[at]! <= NINE) {
      while (at - start < MOST_DIGITS && bytes[at]! >= ZERO && bytes[at]! <= NINE) at++;
      this.#hash(A_NUMBER);
    }
    for (; at - start <= MOST_DIGITS + 1 && at < this.#last; at++) {
      if (bytes[at] === COMMA || bytes[at] === CLOSE_BRACE) return at;
      this.#hash(bytes[at]! + 0x100);
    }
    return -1;
  }

  #roleOf(key: number, isInExtra: boolean): number {
    const word = this.#view.getInt32(key, true);
    const slot = slotOf(word, isInExtra);
    return KEYS[slot] === word ? ROLES[slot]! : TEXT;
  }

  /** Gives what the string adds to the shape, or -1 if it cannot be skimmed. */
  #take(role: number, start: number, end: number, isInExtra: boolean): number {
    if (start === end) return role >= ID ? -1 : EMPTY;
    if (role === TEXT) return SOME_TEXT;
    const raw = this.#text.slice(start, end);
    if (role === INPUT) return this.#isTelling(this.#isEncoded(raw) ? decoded(raw) : raw) ? -1 : SOME_TEXT;
    if (role === REASON) {
      if (!isInExtra) this.#reason = raw;
      return MAY_SAY_NOTHING.test(raw) && saysNothing(decoded(raw)) ? NO_REASON : SOME_TEXT;
    }
    if (this.#isEncoded(raw) || (role === TIME && !isCanonicalTime(raw))) return -1;
    if (role === ID) this.id = raw;
    else if (role === TIME) this.at = raw;
    else if (role === ISSUE) this.issue = raw;
    else this.target = raw;
    return SOME_TEXT;
  }

  /** Whether the string just read differs from its raw bytes. */
  #isEncoded(raw: string): boolean {
    return this.#hasEscapes || (!this.isPlainAscii && NOT_ASCII.test(raw));
  }

  /** The place of its closing quote, or -1 if it is not spelt as bd would. */
  #endOfString(start: number): number {
    const text = this.#text;
    let end = text.indexOf('"', start);
    if (this.#escape < start) this.#escape = this.#escapeFrom(start);
    this.#hasEscapes = this.#escape < end;
    for (let at = this.#escape; at < end; at = this.#escape = this.#escapeFrom(at)) {
      if (IS_SIMPLE_ESCAPE[this.#bytes[at + 1]!] === 1) at += 2;
      else if (((OTHER_ESCAPE.lastIndex = at), OTHER_ESCAPE.test(text))) at = OTHER_ESCAPE.lastIndex;
      else return -1;
      if (at > end) end = text.indexOf('"', at);
    }
    return end < this.end ? end : -1;
  }

  #escapeFrom(start: number): number {
    const at = this.#text.indexOf('\\', start);
    return at < 0 ? this.#text.length : at;
  }

  /** The place of the first control character, which ends a sound line. It looks at sixteen bytes at once. */
  #endOfLine(start: number): number {
    const view = this.#view;
    const last = this.#last - 8;
    let passed = 0;
    let at = start;
    for (; at < last; at += 16) {
      const a = view.getInt32(at, true);
      const b = view.getInt32(at + 4, true);
      const c = view.getInt32(at + 8, true);
      const d = view.getInt32(at + 12, true);
      if (((controlsIn(a) | controlsIn(b) | controlsIn(c) | controlsIn(d)) & HIGH_BITS) !== 0) break;
      passed |= a | b | c | d;
    }
    for (const bytes = this.#bytes; at < bytes.length && bytes[at]! >= 0x20; at++) passed |= bytes[at]!;
    this.isPlainAscii = (passed & HIGH_BITS) === 0;
    return at;
  }
}
