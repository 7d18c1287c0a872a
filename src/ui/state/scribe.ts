import { outdatedLabels } from '../../index/judged.ts';
import type { Store } from '../../ingest/store.ts';
import type { Judgement } from '../../labels/draft.ts';
import { PartlySaved, type Labeller } from '../../labels/labeller.ts';
import { sightingOf, type Sighting } from '../../labels/sighting.ts';
import type { Entry } from '../../model/entry.ts';
import { AuditError } from '../../model/errors.ts';
import { keyOf } from '../../model/hash.ts';
import { verdictIn } from '../../model/labels.ts';
import type { Step } from '../../model/step.ts';
import { shortId } from '../../render/row.ts';
import { counted } from '../../text/format.ts';
import type { Bookmark } from './bookmark.ts';
import type { History, UndoStep } from './history.ts';
import type { Messages } from './messages.ts';
import type { Tags } from './tags.ts';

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
    const { label, reason } = judgement;
    const rival = labeller.rivalOf(sighting.key, label);
    const isRepeat =
      rival !== undefined &&
      verdictIn(rival.value) === verdictIn(label) &&
      (!reason || reason === rival.reason) &&
      !outdatedLabels(store.index, store.index.findKey(sighting.key)).includes(rival);
    if (!isRepeat) {
      const what = rival && rival.value !== label ? `${label} in place of ${rival.value}` : label;
      return this.save([sighting], judgement, what);
    }
    history.repeat({ keys: [sighting.key], label, reviewer: labeller.actor });
    messages.say(`${nameOfEntry(sighting.step)} is already ${label}`);
  }

  save(sightings: readonly Sighting[], judgement: Judgement, what = judgement.label): void {
    const { labeller, messages } = this.#needs;
    let step: UndoStep;
    try {
      step = this.#record(labeller.label(sightings, judgement), what);
    } catch (error) {
      if (!(error instanceof PartlySaved)) throw error;
      this.#record(error.saved, what);
      throw new AuditError(`${error.message} · u undoes those`, { cause: error });
    }
    // The labeller has spoken if it redacted a secret or could not keep its journal.
    const remark = messages.current;
    const next = judgement.reason || judgement.amends ? 'u undo' : 'r reason, u undo';
    messages.say(`Saved ${step.description} · ${remark?.text ?? next}`, remark?.tone);
  }

  /** Takes back the last step. If that is cut short, the rest of it stays to be undone. */
  undo(step: UndoStep): void {
    const { labeller, history, messages } = this.#needs;
    try {
      const isInLog = labeller.retract(step.labelIds).length > 0;
      history.pop();
      messages.say(isInLog ? `Undid ${step.description}` : `${step.description} is no longer in the log`);
    } catch (error) {
      if (!(error instanceof PartlySaved)) throw error;
      const undone = new Set(error.saved.map(({ parent_id }) => parent_id));
      history.pop();
      history.push({ ...step, labelIds: step.labelIds.filter((id) => !undone.has(id)) });
      throw new AuditError(`${error.message} · u undoes the rest`, { cause: error });
    }
  }

  #record(written: readonly Entry[], what: string): UndoStep {
    const { labeller, history, tags, bookmark } = this.#needs;
    const keys = written.map(({ parent_id }) => keyOf(parent_id!));
    const label = written[0]!.label!;
    const description = `${what} on ${this.nameOf(keys)}`;
    const step = {
      description,
      keys,
      label,
      labelIds: written.map(({ id }) => id),
      reviewer: labeller.actor,
    };
    history.push(step);
    bookmark.withdraw();
    if (!verdictIn(label)) tags.learn(label);
    return step;
  }
}
