import { outdatedLabels } from '../../index/judged.ts';
import type { Store } from '../../ingest/store.ts';
import type { Judgement } from '../../labels/draft.ts';
import { PartlySaved, type Labeller } from '../../labels/labeller.ts';
import { sightingOf, type Sighting } from '../../labels/sighting.ts';
import { renameTag, takeOff, takeOffNote } from '../../labels/tagging.ts';
import type { Entry } from '../../model/entry.ts';
import { AuditError } from '../../model/errors.ts';
import { keyOf } from '../../model/hash.ts';
import { isTag, verdictIn } from '../../model/labels.ts';
import type { Step } from '../../model/step.ts';
import { shortId } from '../../render/row.ts';
import { counted } from '../../text/format.ts';
import type { Bookmark } from './bookmark.ts';
import type { History, UndoStep } from './history.ts';
import type { Messages } from './messages.ts';
import { keysAfterRename, type Tags } from './tags.ts';

interface Needs {
  store: Store;
  labeller: Labeller;
  history: History;
  tags: Tags;
  bookmark: Bookmark;
  messages: Messages;
}

/** A session goes by the agent's own id for it. */
const nameOfEntry = ({ id, issues, session, body }: Step): string =>
  body.type === 'session'
    ? `session ${shortId(session!)}`
    : shortId(id) + (issues?.[0] ? ` (${issues[0]})` : '');

type Kind = Pick<Judgement, 'label' | 'isNote' | 'isRuling'>;

/** Such as `bad`, `the ruling good` or `a note`. */
export const nameOfLabel = ({ label, isNote, isRuling }: Kind): string =>
  isNote ? 'a note' : isRuling ? `the ruling ${label}` : label;

/** Writes labels, says so, and keeps what `u` needs. It is called from within `Clearance`. */
export class Scribe {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** Names some entries in a message. */
  nameOf(keys: readonly number[]): string {
    const { index } = this.#needs.store;
    const record = keys.length === 1 ? index.findKey(keys[0]!) : -1;
    const step = record < 0 ? undefined : index.step(record);
    return step ? nameOfEntry(step) : this.count(keys);
  }

  /** Such as `3 marked sessions`. */
  count(keys: readonly number[], adjective = ''): string {
    const { index } = this.#needs.store;
    return keys.every((key) => index.sessions.has(index.findKey(key)))
      ? counted(keys.length, `${adjective}session`)
      : counted(keys.length, `${adjective}entry`, `${adjective}entries`);
  }

  /** An entry as it is now, for one that is not on screen. */
  lookAt(key: number): Sighting {
    const { index } = this.#needs.store;
    return sightingOf(index, index.findKey(key));
  }

  /** Labels one entry, unless the reviewer has already said exactly this of it as it is now. */
  judge(sighting: Sighting, judgement: Judgement): void {
    const { store, labeller, history, messages } = this.#needs;
    const { label, reason, isNote, isRuling } = judgement;
    const rival = labeller.rivalOf(sighting.key, label, judgement);
    const isRepeat =
      rival !== undefined &&
      verdictIn(rival.value) === verdictIn(label) &&
      (!reason || reason === rival.reason) &&
      !outdatedLabels(store.index, store.index.findKey(sighting.key)).includes(rival);
    if (!isRepeat) {
      const replaced = rival && rival.value !== label ? ` in place of ${rival.value}` : '';
      return this.save([sighting], judgement, nameOfLabel(judgement) + replaced);
    }
    history.repeat({ keys: [sighting.key], label, isNote, isRuling, reviewer: labeller.actor });
    const state = isNote ? 'already has that note' : `is already ${isRuling ? 'ruled ' : ''}${label}`;
    messages.say(`${nameOfEntry(sighting.step)} ${state}`);
  }

  save(sightings: readonly Sighting[], judgement: Judgement, what = nameOfLabel(judgement)): void {
    const { labeller, tags } = this.#needs;
    const { reason, amends, isNote, isRuling } = judgement;
    const { description } = this.#write(
      () => labeller.label(sightings, judgement),
      (written) => {
        const keys = written.map(({ parent_id }) => keyOf(parent_id!));
        const label = written[0]!.label!;
        if (isTag({ value: label, isNote })) tags.learn(label);
        const given = { keys, label, isNote, isRuling, reviewer: labeller.actor };
        return { description: `${what} on ${this.nameOf(keys)}`, key: keys[0], given };
      },
    );
    this.#announce(
      `Saved ${description}`,
      isNote ? 'W all notes, u undo' : reason || amends ? 'u undo' : 'r reason, u undo',
    );
  }

  /** Takes the reviewer's own tag, or latest note, off some entries. */
  takeOff(keys: readonly number[], kind: Kind): void {
    const { labeller } = this.#needs;
    const what = `${nameOfLabel(kind)} off ${this.nameOf(keys)}`;
    this.#write(
      () => (kind.isNote ? takeOffNote(labeller, keys) : takeOff(labeller, keys, kind)),
      () => ({ description: `taking ${what}`, key: keys[0] }),
    );
    this.#announce(`Took ${what}`);
  }

  /** Renames the reviewer's own tag on some entries, or merges it into another. Its key goes with it. */
  rename(
    keys: readonly number[],
    { from, to, isMerge }: { from: string; to: string; isMerge: boolean },
  ): void {
    const { store, labeller, tags } = this.#needs;
    const records = keys.map((key) => store.index.findKey(key));
    const before = tags.arrangement;
    const what = `${from} ${isMerge ? 'into' : 'to'} ${to} on ${this.count(keys)}`;
    this.#write(
      () => renameTag(labeller, { from, to }, records).written,
      () => ({
        description: `${isMerge ? 'merging' : 'renaming'} ${what}`,
        onUndone: () => tags.arrange(before),
      }),
    );
    tags.arrange(keysAfterRename(before, from, to));
    this.#announce(`${isMerge ? 'Merged' : 'Renamed'} ${what}`);
  }

  /** Takes back the last step. If that is cut short, the rest of it stays to be undone. */
  undo(step: UndoStep): void {
    const { labeller, history, messages } = this.#needs;
    try {
      const isInLog = labeller.retract(step.labelIds).length > 0;
      history.pop();
      step.onUndone?.();
      messages.say(isInLog ? `Undid ${step.description}` : `${step.description} is no longer in the log`);
    } catch (error) {
      if (!(error instanceof PartlySaved)) throw error;
      const undone = new Set(error.saved.map(({ parent_id }) => parent_id));
      history.pop();
      history.push({ ...step, labelIds: step.labelIds.filter((id) => !undone.has(id)) });
      throw new AuditError(`${error.message} · u undoes the rest`, { cause: error });
    }
  }

  /** Makes whatever reaches the log one step of undo, even if the write is cut short. */
  #write(write: () => Entry[], stepFor: (written: readonly Entry[]) => Omit<UndoStep, 'labelIds'>): UndoStep {
    const { history, bookmark } = this.#needs;
    const record = (written: readonly Entry[]): UndoStep => {
      const step = { ...stepFor(written), labelIds: written.map(({ id }) => id) };
      history.push(step);
      bookmark.withdraw();
      return step;
    };
    try {
      return record(write());
    } catch (error) {
      if (!(error instanceof PartlySaved)) throw error;
      record(error.saved);
      throw new AuditError(`${error.message} · u undoes those`, { cause: error });
    }
  }

  /** The labeller has spoken if it redacted a secret or could not keep its journal. */
  #announce(done: string, next = 'u undo'): void {
    const { messages } = this.#needs;
    const remark = messages.current;
    messages.say(`${done} · ${remark?.text ?? next}`, remark?.tone);
  }
}
