import { fstatSync } from 'node:fs';
import { Decompress } from 'fzstd';
import { AuditError, errorCode } from '../../model/errors.ts';
import { Spool } from '../spool.ts';
import { MAX_UNPACKED_BYTES, UNPACKS_TOO_LARGE } from './limits.ts';
import { readBytes } from './lines.ts';

const PIECE_BYTES = 256 * 1024;
const MOST_KEPT = 8;

/** The first so many bytes of a file. They are the whole of it, unless only its start is wanted. */
interface Stretch {
  fd: number;
  size: number;
  isWhole: boolean;
}

type Decoder = (stretch: Stretch, write: (bytes: Uint8Array) => void) => void;

function* piecesOf({ fd, size }: Stretch): Generator<Buffer> {
  for (let at = 0; at < size; at += PIECE_BYTES) yield readBytes(fd, at, Math.min(PIECE_BYTES, size - at));
}

const utf16 =
  (encoding: string): Decoder =>
  (stretch, write) => {
    const decoder = new TextDecoder(encoding);
    for (const piece of piecesOf(stretch)) write(Buffer.from(decoder.decode(piece, { stream: true })));
  };

const gzip: Decoder = ({ fd, size, isWhole }, write) => {
  const { gunzipSync, constants } = process.getBuiltinModule('node:zlib');
  const finishFlush = isWhole ? constants.Z_FINISH : constants.Z_SYNC_FLUSH;
  write(gunzipSync(readBytes(fd, 0, size), { finishFlush, maxOutputLength: MAX_UNPACKED_BYTES }));
};

const zstd: Decoder = (stretch, write) => {
  const stream = new Decompress(write);
  for (const piece of piecesOf(stretch)) stream.push(piece);
  if (stretch.isWhole) stream.push(new Uint8Array(0), true);
};

/** By a file's first bytes. */
const DECODERS: readonly (readonly [magic: string, name: string, decode: Decoder])[] = [
  ['fffe', 'UTF-16', utf16('utf-16le')],
  ['feff', 'UTF-16', utf16('utf-16be')],
  ['1f8b', 'gzip', gzip],
  ['28b52ffd', 'zstd', zstd],
];

export function decoderFor(fd: number): (typeof DECODERS)[number] | undefined {
  const start = readBytes(fd, 0, 4).toString('hex');
  return DECODERS.find(([magic]) => start.startsWith(magic));
}

/** A file as plain UTF-8, or undefined if it is that already. `most`: how many of its own bytes are enough. */
export function decodedCopy(path: string, fd: number, most = Infinity): Spool | undefined {
  const [, name, decode] = decoderFor(fd) ?? [];
  if (!decode) return undefined;
  const { size } = fstatSync(fd);
  const spool = new Spool();
  const tooLarge = (): AuditError => new AuditError(`${path} ${UNPACKS_TOO_LARGE}`);
  try {
    decode({ fd, size: Math.min(size, most), isWhole: size <= most }, (bytes) => {
      if (spool.size + bytes.length > MAX_UNPACKED_BYTES) throw tooLarge();
      spool.append(bytes);
    });
    return spool;
  } catch (error) {
    spool.close();
    if (error instanceof AuditError) throw error;
    if (errorCode(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge();
    throw new AuditError(`${path} is a ${name} file that is damaged or cut short`, { cause: error });
  }
}

const kept = new Map<string, Spool>();

/** A descriptor on a file's plain text, for the moment. The last few copies are kept, since steps are read one by one. */
export function plainText(fd: number): number {
  if (!decoderFor(fd)) return fd;
  const { dev, ino, size, mtimeMs } = fstatSync(fd);
  const name = `${dev} ${ino} ${size} ${mtimeMs}`;
  const spool = kept.get(name) ?? decodedCopy('a transcript', fd)!;
  kept.delete(name);
  kept.set(name, spool);
  for (const [oldest, old] of kept) if (kept.size > MOST_KEPT && kept.delete(oldest)) old.close();
  return spool.fd;
}
