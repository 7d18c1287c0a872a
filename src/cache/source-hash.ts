import type { Lines } from '../io/json/lines.ts';
import { crypto } from '../model/hash.ts';

/** 48 bits of the GMAC of some lines and their places. Processors have instructions for it, and it is half as quick again as CRC-32. */
export class SourceHash {
  readonly #mac = crypto().createCipheriv('aes-128-gcm', Buffer.alloc(16), Buffer.alloc(12));

  add({ bytes, offset }: Lines): void {
    if (bytes.length > 0) this.#mac.setAAD(Buffer.from(`${offset}\n`)).setAAD(bytes);
  }

  finish(): number {
    this.#mac.final();
    return this.#mac.getAuthTag().readUIntLE(0, 6);
  }
}
