import type { Entry } from '../model/entry.ts';
import { AuditError, messageOf } from '../model/errors.ts';
import { isRetraction, RETRACTED, slotOf, standingAmong, verdictIn } from '../model/labels.ts';
import { findWorkspace } from '../formats/beads/workspace.ts';
import { isUnfinishedTurn } from '../formats/transcripts/calls.ts';
import { redactSurely, type OnSecret } from '../secrets/redact.ts';
import { withoutBlanks } from '../text/json.ts';
import { appendLines } from '../write/appender.ts';
import { readBdSettings, type BdSettings } from '../write/bd-settings.ts';
import { composeEntry } from '../write/compose.ts';
import { encodeEntry } from '../write/encode.ts';
import { Journal } from './journal.ts';
import { assertWritable, gateClosed } from '../write/permission.ts';
import type { Link } from '../index/label-links.ts';
import type { LabelHome, Origin } from '../index/origin.ts';
import { requireEntry } from '../index/rows.ts';
import type { Store } from '../ingest/store.ts';
import { callsByTurn } from '../index/threads.ts';

export interface LabellerOptions {
  actor?: string;
  readOnly?: boolean;
  onSecret?: OnSecret;
  /** Told when a label was saved but its private copy was not. */
  onWarning?: (message: string) => void;
}

export interface Judgement {
  label: string;
  reason?: string;
  /** A better answer than the entry's own. */
  correction?: string;
  /** Adds to the reviewer's standing label: the new one repeats the rest of it, and supersedes it. */
  amends?: boolean;
}

/** A label that the journal has and its file no longer does. */
export interface LostLabel {
  path: string;
  label: Entry;
}

type FileHome = Exclude<LabelHome, { type: 'pipe' }>;

function grouped<Key, Value>(pairs: Iterable<readonly [Key, Value]>): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const [key, value] of pairs) if (groups.get(key)?.push(value) === undefined) groups.set(key, [value]);
  return groups;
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

  get actor(): string {
    return this.#actor || this.settings.actor();
  }

  set actor(name: string) {
    this.#actor = name;
  }

  /** Whether only bd's gate stands in the way. Throws if something else does. */
  isGated(record: number): boolean {
    assertWritable({ readOnly: this.#options.readOnly, env: this.#store.options.env });
    return this.#isGated(this.#homeOf(this.#store.index.originOf(record)));
  }

  /** Throws if no entry of the store could be labelled, which is known before any id is looked up. */
  assertOpen(): void {
    const { options, labelsFile } = this.#store;
    assertWritable({ readOnly: this.#options.readOnly, env: options.env });
    if (!labelsFile && !options.transcripts && this.#isGated({ type: 'log', path: '' }))
      throw gateClosed(this.settings);
  }

  /** The reviewer's own label that a new one with this value would replace. */
  rivalOf(record: number, value: string): Link | undefined {
    const slot = slotOf({ reviewer: this.actor, value });
    return this.#store.index.labels.standing(record).find((link) => slotOf(link) === slot);
  }

  /** Labels some records, with one write to each file. The index shows the labels when this returns. */
  label(records: readonly number[], judgement: Judgement): Entry[] {
    const { index } = this.#store;
    const { label, amends } = judgement;
    if (records.some((record) => this.isGated(record))) throw gateClosed(this.settings);
    if (judgement.correction && verdictIn(label) !== 'bad')
      throw new AuditError('a better answer goes on a bad label');
    if (isRetraction(label) && !records.every((record) => index.labels.linkAt(record))) {
      throw new AuditError(
        `"${RETRACTED}" withdraws a label, so it takes a label's id; 'auditlens show' lists an entry's labels`,
      );
    }
    const drafts = records.map((record) => {
      const parent = requireEntry(index, record);
      const rival = amends ? this.rivalOf(record, label) : undefined;
      const amended =
        rival && verdictIn(rival.value) === verdictIn(label) ? requireEntry(index, rival.record) : undefined;
      const additions = withoutBlanks({
        correction: judgement.correction,
        unfinished: isUnfinishedTurn(parent) || undefined,
        supersedes: this.#superseded(record, judgement),
      });
      const reason = judgement.reason ?? amended?.reason;
      const fields = {
        kind: 'label',
        parent_id: parent.id,
        label,
        reason,
        extra: { ...amended?.extra, ...additions },
      };
      const origin = index.originOf(record);
      return { origin, record, ...composeEntry(fields, () => this.actor, this.#options.onSecret) };
    });
    try {
      for (const [origin, group] of grouped(drafts.map((draft) => [draft.origin, draft] as const))) {
        if (origin.home.type === 'private')
          this.#keepCopies(
            origin.home,
            group.map(({ record }) => record),
          );
        const home = this.#homeOf(origin);
        this.#append(
          home,
          group.map(({ line }) => line),
        );
        if (home.type === 'private')
          this.#store.acceptPrivate(
            origin,
            group.map(({ entry }) => entry),
          );
      }
    } finally {
      this.#store.refresh();
    }
    return drafts.map(({ line }) => JSON.parse(line) as Entry);
  }

  /** Withdraws those of some labels that are still in the log. */
  retract(labelIds: readonly string[]): Entry[] {
    const records = labelIds.map((id) => this.#store.index.find(id)).filter((record) => record >= 0);
    return this.label(records, { label: RETRACTED });
  }

  /** Labels written here that have vanished while their parents remain. */
  findLost(): LostLabel[] {
    const { index, labelsFile } = this.#store;
    const homes = index.origins.flatMap(({ home }) =>
      home.type === 'log' || home.type === 'sidecar' ? home.path : [],
    );
    const lost = new Map<string, LostLabel>();
    for (const path of new Set([...homes, ...(labelsFile ? [labelsFile] : [])])) {
      for (const label of this.#journal.labelsFor(path)) {
        const parent = label.parent_id ?? '';
        if (index.find(label.id) < 0 && (index.find(parent) >= 0 || lost.has(parent)))
          lost.set(label.id, { path, label });
      }
    }
    return [...lost.values()];
  }

  /** Appends lost labels as they were, with their ids and times. */
  restore(lost: readonly LostLabel[]): void {
    assertWritable({ readOnly: this.#options.readOnly, env: this.#store.options.env });
    const byFile = grouped(lost.map(({ path, label }) => [path, encodeEntry(label)] as const));
    for (const [path, lines] of byFile) appendLines(path, lines);
    this.#store.refresh();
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

  /** Names the reviewer's standing label when a faster clock, or an amendment, would otherwise leave it standing. */
  #superseded(record: number, { label, amends }: Judgement): string | undefined {
    const { index } = this.#store;
    const slot = slotOf({ reviewer: this.actor, value: label });
    const own = index.labels.history(record).filter((link) => slotOf(link) === slot);
    const [standing] = standingAmong(own);
    const isAhead = own.some((link) => index.records.ms[link.record]! >= Date.now());
    return standing && (amends || isAhead) ? requireEntry(index, standing.record).id : undefined;
  }

  #append(home: FileHome, lines: readonly string[]): void {
    appendLines(home.path, lines, { isPrivate: home.type === 'private' });
    try {
      if (home.type !== 'private') this.#journal.add(home.path, lines);
    } catch (error) {
      this.#options.onWarning?.(`saved, but not in the journal: ${messageOf(error)}`);
    }
  }

  /** Agents delete old transcripts, so a labelled turn is copied with its calls. */
  #keepCopies({ path, copyOf }: Extract<LabelHome, { type: 'private' }>, records: readonly number[]): void {
    const { index } = this.#store;
    const callsOf = callsByTurn(index);
    const entries = records
      .map((record) => requireEntry(index, record))
      .filter((entry) => entry.kind !== 'label');
    const calls = entries.flatMap((entry) => callsOf(entry.id)).map((record) => requireEntry(index, record));
    const copies = new Map(
      [...entries, ...calls].map((entry) => [entry.id, encodeEntry(redactSurely(copyOf(entry)))]),
    );
    appendLines(path, [...copies.values()], { isPrivate: true });
  }
}
