import { dirname } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { changeSince, type FileMark } from '../io/file-mark.ts';
import { statIfPresent } from '../io/paths.ts';
import { messageOf, type Problem } from '../model/errors.ts';
import { atStart, JsonFile } from '../io/json/json-file.ts';
import { asText, type JsonObject } from '../text/json.ts';
import type { Feed } from './feed.ts';
import type { LogIndex } from '../index/log-index.ts';

/** Issues' titles and briefs from the `issues.jsonl` beside a log. They are a nicety, so a file that cannot be read is only noted. */
export class TitleFeed implements Feed {
  readonly work = { done: 0, total: 0 };
  readonly folders: readonly string[];
  readonly #path: string;
  readonly #index: LogIndex;
  #mark: FileMark | undefined;
  #failure = '';
  #reading: Generator<void> | undefined;

  constructor(path: string, index: LogIndex) {
    this.#path = path;
    this.#index = index;
    this.folders = [dirname(path)];
  }

  poll(): boolean {
    const path = this.#path;
    if (this.#reading || !statIfPresent(path)?.isFile()) return true;
    if (this.#mark && changeSince(this.#mark, { path }) === 'same') return true;
    this.#failure = '';
    this.#reading = this.#read();
    this.#step();
    return true;
  }

  async drain(afterSlice: () => void): Promise<void> {
    while (this.#reading) {
      await nextTurn();
      this.#step();
      afterSlice();
    }
  }

  pendingProblems(): Problem[] {
    return [];
  }

  notes(): string[] {
    return this.#failure ? [this.#failure] : [];
  }

  close(): void {
    this.#reading?.return(undefined);
  }

  #step(): void {
    try {
      if (!this.#reading?.next().done) return;
    } catch (error) {
      this.#failure = `issues have no titles: ${messageOf(error)}`;
      this.#mark = undefined;
    }
    this.#reading = undefined;
  }

  #take({ _type: type = 'issue', id, title, description, acceptance_criteria: criteria }: JsonObject): void {
    if (type !== 'issue') return;
    if (asText(title)) this.#index.titles.set(asText(id), asText(title));
    if (description || criteria)
      this.#index.briefs.set(asText(id), { description: asText(description), criteria: asText(criteria) });
    else this.#index.briefs.delete(asText(id));
  }

  *#read(): Generator<void> {
    const file = new JsonFile(this.#path);
    this.#mark = file.mark;
    try {
      for (const { objects, progress } of file.read(atStart())) {
        for (const object of objects) this.#take(object);
        if (progress < 1) yield;
      }
      this.#index.retitle();
    } finally {
      file.close();
    }
  }
}
