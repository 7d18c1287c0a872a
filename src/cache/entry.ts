// A file of the cache is a checksum, a head that names its source and its build, and then its content.

import {
  chmodSync,
  closeSync,
  mkdirSync,
  openSync,
  fstatSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { withOpenFile } from '../io/file-mark.ts';
import { readBytes } from '../io/json/lines.ts';
import { asBuffer } from '../index/body-home.ts';
import { padded, Slab } from '../index/columns.ts';

/** It is plain data, so that any thread can write it. */
export interface Entry {
  path: string;
  source: string;
  build: string;
}

const CHECKSUM_BYTES = 4;
const LONGEST_HEAD = 8192;
export const DRAFT = '.draft';

let loaded: typeof import('node:zlib') | undefined;

/** Loaded late, since a small log never needs it. */
export const zlib = (): NonNullable<typeof loaded> => (loaded ??= process.getBuiltinModule('node:zlib'));

export const checksum = (bytes: Uint8Array, seed = 0): number =>
  bytes.length === 0 ? seed : zlib().crc32(bytes, seed);

/** Undefined if it fails: a full disk, a read-only one, or a file that another process has taken away. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const nameOf = ({ source, build }: Entry): string => `${source}\0${build}\0`;

function headOf(entry: Entry): Buffer {
  const text = Buffer.from(nameOf(entry));
  const head = Buffer.alloc(padded(CHECKSUM_BYTES + text.length));
  text.copy(head, CHECKSUM_BYTES);
  return head;
}

export function sourceOf(path: string): string {
  const head = withOpenFile({ path }, (fd) => readBytes(fd, CHECKSUM_BYTES, LONGEST_HEAD));
  return head.toString('utf8', 0, head.indexOf(0));
}

const slab = new Slab(0, 2 ** 20);

/** `readFileSync` makes a buffer for each file, and takes twice as long over thousands. */
function contentOf(fd: number): Buffer {
  const room = slab.take(Uint8Array, fstatSync(fd).size);
  return readBytes(fd, 0, room.length, asBuffer(room));
}

/** Undefined unless this build wrote it for this source, and it is whole. */
export function readEntry(entry: Entry): Buffer | undefined {
  const bytes = attempt(() => withOpenFile(entry, contentOf));
  const name = nameOf(entry);
  const end = CHECKSUM_BYTES + Buffer.byteLength(name);
  const isSound =
    bytes?.toString('utf8', CHECKSUM_BYTES, end) === name &&
    bytes.readUInt32LE() === checksum(bytes.subarray(CHECKSUM_BYTES));
  return isSound ? bytes.subarray(padded(end)) : undefined;
}

/** An entry while it is written, under a name of its own, so that others see it whole or not at all. */
export class Draft {
  readonly #path: string;
  readonly #target: string;
  readonly #fd: number;
  #size = 0;
  #isOpen = true;

  /** Without `content`, what is added must have checksums of its own. */
  constructor(entry: Entry, content: Uint8Array = Buffer.alloc(0)) {
    this.#target = entry.path;
    this.#path = `${entry.path}.${Math.random().toString(36).slice(2)}${DRAFT}`;
    mkdirSync(dirname(entry.path), { recursive: true, mode: 0o700 });
    chmodSync(dirname(entry.path), 0o700);
    this.#fd = openSync(this.#path, 'wx', 0o600);
    const head = headOf(entry);
    head.writeUInt32LE(checksum(content, checksum(head.subarray(CHECKSUM_BYTES))));
    this.add(Buffer.concat([head, content]));
  }

  /** Gives the offset at which they stand. */
  add(bytes: Uint8Array): number {
    this.#orDiscard(() => writeFileSync(this.#fd, bytes));
    return (this.#size += bytes.length) - bytes.length;
  }

  publish(): void {
    this.#orDiscard(() => renameSync(this.#path, this.#target));
    this.#isOpen = false;
    closeSync(this.#fd);
  }

  discard(): void {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    attempt(() => closeSync(this.#fd));
    attempt(() => rmSync(this.#path));
  }

  #orDiscard(work: () => void): void {
    // Its descriptor may be another file's by now.
    if (!this.#isOpen) throw new Error('the draft is closed');
    try {
      work();
    } catch (error) {
      this.discard();
      throw error;
    }
  }
}

/** Without content, the entry is removed. */
export function writeEntry(entry: Entry, content: Uint8Array | undefined): void {
  attempt(() => (content ? new Draft(entry, content).publish() : rmSync(entry.path, { force: true })));
}
