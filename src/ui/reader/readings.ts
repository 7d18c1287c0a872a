import { readerSplit } from '../geometry.ts';
import type { Host } from '../host.ts';
import type { Manner } from './folds.ts';
import { Gists } from './gists.ts';
import { Reading, type ReadingNeeds } from './reading.ts';

/** About what the header, the titles and the footer take, until a frame says exactly. */
const FRAME_LINES = 5;

/** The sessions that have been opened, each with its place. */
export class Readings {
  readonly manner: Manner = { level: 'line', showsThinking: false };
  readonly #needs: ReadingNeeds;
  readonly #host: Pick<Host, 'size'>;
  readonly #opened = new Map<string, Reading>();
  #shifts = 0;

  constructor(needs: Pick<ReadingNeeds, 'store' | 'cards' | 'summaries'>, host: Pick<Host, 'size'>) {
    this.#needs = {
      ...needs,
      gists: new Gists(needs.store),
      manner: this.manner,
      onShift: () => this.#shifts++,
    };
    this.#host = host;
  }

  /** How many times the log, and no key, has put a reader's cursor on another step. */
  get shifts(): number {
    return this.#shifts;
  }

  /** Undefined for a session that has not been opened yet. */
  find(name: string): Reading | undefined {
    return this.#opened.get(name);
  }

  open(name: string): Reading {
    const { width, height } = this.#host.size;
    const page = { width: readerSplit(width).text, height: Math.max(1, height - FRAME_LINES) };
    const reading = this.#opened.get(name) ?? new Reading(this.#needs, name, page);
    this.#opened.set(name, reading);
    reading.sync();
    return reading;
  }
}
