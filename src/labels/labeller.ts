import { findWorkspace } from '../formats/beads/workspace.ts';
import type { Link } from '../index/label-links.ts';
import type { LogIndex } from '../index/log-index.ts';
import type { LabelHome, Origin } from '../index/origin.ts';
import type { Store } from '../ingest/store.ts';
import { appendLines, TornAppend } from '../io/appender.ts';
import { groupBy } from '../model/collections.ts';
import type { Entry } from '../model/entry.ts';
import { AuditError, messageOf } from '../model/errors.ts';
import { heldAmong, RETRACTED, verdictIn } from '../model/labels.ts';
import type { Step } from '../model/step.ts';
import { redactSurely, type OnSecret } from '../secrets/redact.ts';
import { readBdSettings, type BdSettings } from '../write/bd-settings.ts';
import { composeEntry, type Composed } from '../write/compose.ts';
import { encodeEntry } from '../write/encode.ts';
import { assertWritable, gateClosed } from '../write/permission.ts';
import { draftLabel, rivalsOf, type Judgement } from './draft.ts';
import { Journal } from './journal.ts';
import type { LostLabel } from './lost.ts';
import { sightingOf, type Sighting } from './sighting.ts';

export interface LabellerOptions {
  actor?: string;
  readOnly?: boolean;
  onSecret?: OnSecret;
  /** Told when a label was saved but its private copy was not. */
  onWarning?: (message: string) => void;
}

/** A write failed after some labels had been saved. */
export class PartlySaved extends AuditError {
  saved: Entry[] = [];
}

export interface Labelling {
  sighting: Sighting;
  judgement: Judgement;
}

type FileHome = Exclude<LabelHome, { type: 'pipe' }>;

interface Pending extends Composed {
  origin: Origin;
  /** What a private home keeps a copy of. */
  seen: readonly Step[];
}

/** Writes labels for a store's entries, each to the file where it belongs. */
export class Labeller {
  readonly settings: BdSettings;
  /** The user has agreed to label a log whose gate is closed. */
  hasConsent = false;
  readonly #store: Store;
  readonly #options: LabellerOptions;
  readonly #journal: Journal;
  #actor: string | undefined;

  static async open(store: Store, options: LabellerOptions): Promise<Labeller> {
    const workspace = store.targets.workspace ?? findWorkspace(store.options);
    return new Labeller(store, options, await readBdSettings(store.options, workspace));
  }

  private constructor(store: Store, options: LabellerOptions, settings: BdSettings) {
    this.#store = store;
    this.#options = options;
    this.#journal = new Journal(store.options.env);
    this.#actor = options.actor;
    this.settings = settings;
  }

  get index(): LogIndex {
    return this.#store.index;
  }

  get actor(): string {
    return this.#actor || this.settings.actor();
  }

  set actor(name: string) {
    this.#actor = name;
  }

  /** Whether only bd's gate stands in the way of labelling an entry. Throws if something else does. */
  isGated(key: number): boolean {
    this.#assertWritable();
    return this.#isGated(this.#homeOf(this.#store.index.originOf(this.#find(key))));
  }

  /** Throws if no entry of the store could be labelled, which is known before any id is looked up. */
  assertOpen(): void {
    const { options, labelsFile } = this.#store;
    this.#assertWritable();
    if (!labelsFile && !options.transcripts && this.#isGated({ type: 'log', path: '' }))
      throw gateClosed(this.settings);
  }

  /** The label that a new one with this value would replace, even if a ruling went against it. */
  rivalOf(key: number, label: string, kind: Pick<Judgement, 'isNote' | 'isRuling'> = {}): Link | undefined {
    const { index, actor: reviewer } = this;
    const record = index.findKey(key);
    return record < 0
      ? undefined
      : heldAmong(rivalsOf({ index, record, reviewer }, { ...kind, label })).at(-1);
  }

  /** Whether an entry has this tag or verdict from the reviewer, or this ruling. */
  holds(key: number, judgement: Judgement): boolean {
    const rival = this.rivalOf(key, judgement.label, judgement);
    return rival !== undefined && verdictIn(rival.value) === verdictIn(judgement.label);
  }

  /** Labels what was seen, with one write to each file. The index shows the labels when this returns. */
  label(sightings: readonly Sighting[], judgement: Judgement): Entry[] {
    return this.labelEach(sightings.map((sighting) => ({ sighting, judgement })));
  }

  labelEach(labellings: readonly Labelling[]): Entry[] {
    if (labellings.some(({ sighting }) => this.isGated(sighting.key))) throw gateClosed(this.settings);
    const { index } = this;
    const pending = labellings.map(({ sighting, judgement }): Pending => {
      const record = this.#find(sighting.key);
      const { fields, judgesAnew } = draftLabel({ index, record, sighting, reviewer: this.actor }, judgement);
      return {
        origin: index.originOf(record),
        seen: judgesAnew && !index.labels.isLabel(record) ? [sighting.step, ...sighting.calls] : [],
        ...composeEntry(fields, () => this.actor, this.#options.onSecret),
      };
    });
    const saved = new Set<Pending>();
    const asWritten = (): Entry[] =>
      pending.flatMap((one) => (saved.has(one) ? (JSON.parse(one.line) as Entry) : []));
    try {
      for (const group of groupBy(pending, ({ origin }) => origin).values()) this.#save(group, saved);
    } catch (error) {
      if (saved.size === 0) throw error;
      const message = `only ${saved.size} of ${pending.length} labels were saved: ${messageOf(error)}`;
      throw Object.assign(new PartlySaved(message, { cause: error }), { saved: asWritten() });
    } finally {
      this.#store.refresh();
    }
    return asWritten();
  }

  /** Withdraws those of some labels that are still in the log. */
  retract(labelIds: readonly string[]): Entry[] {
    const { index } = this.#store;
    const records = labelIds.map((id) => index.find(id)).filter((record) => record >= 0);
    return this.label(
      records.map((record) => sightingOf(index, record)),
      { label: RETRACTED },
    );
  }

  /** Appends lost labels as they were, with their ids and times. */
  restore(lost: readonly LostLabel[]): void {
    this.#assertWritable();
    for (const [path, group] of groupBy(lost, (one) => one.path))
      appendLines(
        path,
        group.map(({ label }) => encodeEntry(label)),
      );
    this.#store.refresh();
  }

  #find(key: number): number {
    const record = this.#store.index.findKey(key);
    if (record < 0) throw new AuditError('not saved: the entry is no longer in the log');
    return record;
  }

  #assertWritable(): void {
    assertWritable({ readOnly: this.#options.readOnly, env: this.#store.options.env });
  }

  #isGated(home: FileHome): boolean {
    return (
      home.type === 'log' &&
      Boolean(this.#store.targets.workspace) &&
      !this.settings.isGateOpen &&
      !this.hasConsent
    );
  }

  #homeOf({ home }: Origin): FileHome {
    const { labelsFile } = this.#store;
    if (labelsFile) return { type: 'sidecar', path: labelsFile };
    if (home.type === 'pipe')
      throw new AuditError('a pipe has nowhere to keep labels; run again with --labels FILE');
    return home;
  }

  /** Saves the labels of one origin, and adds to `saved` those that reached the file. */
  #save(group: readonly Pending[], saved: Set<Pending>): void {
    const { origin } = group[0]!;
    const home = this.#homeOf(origin);
    if (origin.home.type === 'private') {
      // Agents delete old transcripts, so a labelled turn is copied with its calls.
      const seen = new Map(group.flatMap((one) => one.seen).map((step) => [step.id, step]));
      const copies = origin.home.copiesOf([...seen.values()]);
      appendLines(
        origin.home.path,
        copies.map((copy) => encodeEntry(redactSurely(copy))),
        { isPrivate: true },
      );
    }
    const lines = group.map(({ line }) => line);
    let count = 0;
    try {
      appendLines(home.path, lines, { isPrivate: home.type === 'private', mustExist: home.type === 'log' });
      count = lines.length;
    } catch (error) {
      if (error instanceof TornAppend) count = error.wholeLines;
      throw error;
    } finally {
      for (const one of group.slice(0, count)) saved.add(one);
      if (home.type !== 'private' && count > 0) this.#addToJournal(home.path, lines.slice(0, count));
    }
  }

  #addToJournal(path: string, lines: readonly string[]): void {
    try {
      this.#journal.add(path, lines);
    } catch (error) {
      this.#options.onWarning?.(`saved, but not in the journal: ${messageOf(error)}`);
    }
  }
}
