import type { Readable } from 'node:stream';
import { fileError } from '../model/errors.ts';
import { Spool } from './spool.ts';
import { NEWLINE } from '../text/bytes.ts';

/** Keeps what comes down a pipe in a spool, where it can be read like any file. */
export class Pipe {
  readonly spool = new Spool();
  readonly ended: Promise<void>;
  hasEnded = false;
  /** Why it ended before its writer did. */
  failure: Error | undefined;
  onData: () => void = () => {};
  readonly #stream: Readable;
  #start = '';
  #hasLine = false;

  constructor(name: string, stream: Readable) {
    this.#stream = stream;
    this.ended = this.#copy(name);
    // The failure reaches whoever waits for the end.
    this.ended.catch(() => {});
  }

  /** One object a line can be read as it comes; any other layout only once it is all here. */
  get isReadable(): boolean {
    return this.hasEnded || (this.#hasLine && /^\s*(?:\{ ?"|[<=>|]{7})/.test(this.#start));
  }

  close(): void {
    this.#stream.destroy();
    this.spool.close();
  }

  async #copy(name: string): Promise<void> {
    try {
      for await (const chunk of this.#stream) {
        const bytes = Buffer.from(chunk as Buffer | string);
        this.spool.append(bytes);
        if (this.#start.length < 64) this.#start += bytes.toString('utf8', 0, 64);
        this.#hasLine ||= bytes.includes(NEWLINE);
        this.onData();
      }
    } catch (error) {
      throw (this.failure = fileError('read', name, error));
    } finally {
      this.hasEnded = true;
      this.onData();
    }
  }
}
