import { BEADS, stepOf } from '../formats/beads/step.ts';
import { TRANSCRIPT_FORMATS } from '../formats/registry.ts';
import { stepOfOutline } from '../formats/transcripts/outline.ts';
import { withOpenFile, type FileHandle } from '../io/file-mark.ts';
import { plainText } from '../io/json/decoding.ts';
import { readBytes } from '../io/json/lines.ts';
import { toEntry } from '../model/entry.ts';
import { errorCode, staleError } from '../model/errors.ts';
import { keyOf } from '../model/hash.ts';
import type { Step } from '../model/step.ts';
import { parseJson } from '../text/exact-json.ts';
import { isObject } from '../text/json.ts';
import { outlineJson } from './outlines.ts';

/** Where the bodies of one input's records are. It is plain data, so that any thread can read them. */
export interface BodyHome {
  format: string;
  /** The log itself, or a spool. */
  fd?: number;
  /** In place of a file. It is shared, so that handing it to a worker copies nothing. */
  memory?: Uint8Array;
  /** The transcript that they quote, if they are outlines. */
  quoted?: FileHandle;
}

export const asBuffer = (bytes: Uint8Array): Buffer =>
  Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** Adds bodies to a home's memory, and gives the offset at which they start. */
export function keepInMemory(home: BodyHome, bodies: Uint8Array): number {
  const held = home.memory ?? new Uint8Array(0);
  const size = held.length + bodies.length;
  const isFull = size > held.buffer.byteLength;
  const memory = Buffer.from(isFull ? new SharedArrayBuffer(size + held.length) : held.buffer, 0, size);
  if (isFull) memory.set(held);
  memory.set(bodies, held.length);
  home.memory = memory;
  return held.length;
}

/** Gives an empty home bodies that are unpacked only when one is needed, as most never are. */
export function keepLazily(home: BodyHome, unpack: () => Uint8Array): void {
  const get = (): Uint8Array => {
    delete home.memory;
    keepInMemory(home, unpack());
    return home.memory!;
  };
  Object.defineProperty(home, 'memory', { get, enumerable: true, configurable: true });
}

export function bodyAt({ fd, memory }: BodyHome, offset: number, length: number, scratch?: Buffer): Buffer {
  return memory
    ? asBuffer(memory).subarray(offset, offset + length)
    : readBytes(fd!, offset, length, scratch);
}

function parseBody({ format, quoted }: BodyHome, body: Buffer): Step | undefined {
  const value = parseJson((quoted ? outlineJson(body) : body).toString());
  if (!isObject(value)) return undefined;
  // A file of another format may have Beads entries among its records, and no step has a `kind`.
  if (format === BEADS || 'kind' in value) return stepOf(toEntry(value));
  const step = Object.assign(value, { format }) as unknown as Step;
  if (!quoted) return step;
  const path = quoted.fd === undefined ? quoted.path : undefined;
  const whence = { format: TRANSCRIPT_FORMATS.find(({ id }) => id === format)!, path };
  return withOpenFile(quoted, (fd) => {
    const text = plainText(fd);
    return stepOfOutline(step, whence, (offset, length) => readBytes(text, offset, length));
  });
}

/** The step of a body that was checked when it was indexed. Undefined if its file has been rewritten or deleted since. */
export function stepIn(home: BodyHome, body: Buffer, key?: number): Step | undefined {
  try {
    const step = parseBody(home, body);
    return step && (key === undefined || keyOf(step.id) === key) ? step : undefined;
  } catch (error) {
    if (error instanceof SyntaxError || errorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/** Like `stepIn`, for a caller that cannot wait for the log to be read again. */
export function requireStep(home: BodyHome, body: Buffer, key?: number): Step {
  const step = stepIn(home, body, key);
  if (!step) throw staleError();
  return step;
}
