import { execFile } from 'node:child_process';
import { dirname } from 'node:path';
import { findLost, type LostLabel } from '../labels/lost.ts';
import { tagsInUse } from '../query/choices.ts';
import type { Labeller } from '../labels/labeller.ts';
import type { LogIndex } from '../index/log-index.ts';
import type { Store } from '../ingest/store.ts';
import { Memory, type Remembered } from './memory.ts';

/** One thing that `u` can take back. */
export interface Deed {
  description: string;
  labelIds: string[];
  /** The keys of the labelled entries. */
  keys: number[];
  label: string;
  actor: string;
}

export const TAG_KEYS = ['3', '4', '5', '6', '7', '8', '9'];

/** What a sitting has done and noticed, apart from where it is looking. */
export class Review {
  readonly deeds: Deed[] = [];
  /** A label given again. It wrote nothing, yet is the one just given for as long as `after` is the last deed. */
  repeated: (Pick<Deed, 'keys' | 'label' | 'actor'> & { after: Deed | undefined }) | undefined;
  /** The keys of the marked entries, which outlive the file being replaced. */
  readonly marks = new Set<number>();
  /** The corrected spellings of the search that the marks came from. */
  markedWith = '';
  /** Only ever appended to, so that a tag keeps its key. */
  readonly tags: string[] = [];
  /** Better answers that could not be saved, by entry id. */
  readonly drafts = new Map<string, string>();
  readonly memory: Memory;
  /** Where the last sitting stopped, until that is taken up or moot. */
  resumable: Remembered | undefined;
  lost: LostLabel[] = [];
  isIgnoredByGit = false;
  isBlind = false;
  previousReviewer: string | undefined;
  readonly #store: Store;
  readonly #labeller: Labeller;
  #blinded: LogIndex | undefined;
  #audited: LogIndex | undefined;
  #labelValuesSeen = 0;

  constructor(store: Store, labeller: Labeller) {
    this.#store = store;
    this.#labeller = labeller;
    this.memory = new Memory(store);
    const remembered = this.memory.read();
    labeller.hasConsent = remembered.hasConsent;
    this.resumable = remembered.entryId ? remembered : undefined;
    store.subscribe(() => this.#notice());
  }

  /** Applies blind mode for the current reviewer, or lifts it. */
  setBlind(isBlind: boolean): void {
    this.isBlind = isBlind;
    this.#blind();
    this.#store.settle();
  }

  /** A tracked file is shared whatever the ignore rules say, and git counts it as not ignored. */
  checkGit(onIgnored: () => void): void {
    const { index, labelsFile, options } = this.#store;
    const home = index.origins.find((origin) => origin?.home.type === 'log')?.home;
    const path = labelsFile ?? (home?.type === 'log' ? home.path : undefined);
    if (!path) return;
    execFile(
      'git',
      ['check-ignore', '--quiet', '--', path],
      { cwd: dirname(path), env: options.env },
      (error) => {
        this.isIgnoredByGit = !error;
        if (!error) onIgnored();
      },
    );
  }

  #blind(): void {
    this.#blinded = this.#store.index;
    this.#blinded.labels.hideOthersFrom(this.isBlind ? this.#labeller.actor : undefined);
  }

  #notice(): void {
    const { index, isLoading } = this.#store;
    if (this.isBlind && index !== this.#blinded) this.#blind();
    if (isLoading) return;
    const isNewReading = index !== this.#audited;
    this.#audited = index;
    try {
      if (isNewReading) this.lost = findLost(this.#store);
    } catch {
      // Without a readable journal there is nothing to offer.
    }
    if (this.lost.length > 0) this.lost = this.lost.filter(({ label }) => index.find(label.id) < 0);
    const labelValues = index.records.facets.label.values.length;
    if (!isNewReading && labelValues === this.#labelValuesSeen) return;
    this.#labelValuesSeen = labelValues;
    this.tags.push(...tagsInUse(index).filter((tag) => !this.tags.includes(tag)));
  }
}
