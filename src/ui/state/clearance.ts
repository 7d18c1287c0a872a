import type { Store } from '../../ingest/store.ts';
import { displayPath } from '../../io/paths.ts';
import type { Labeller } from '../../labels/labeller.ts';
import { AuditError } from '../../model/errors.ts';
import type { Host } from '../host.ts';
import { consentPrompt } from '../prompts/consent.ts';
import type { Memory } from './memory.ts';
import type { Messages } from './messages.ts';
import type { Outcome, TypedAhead } from './press.ts';
import type { Prompts } from './prompts.ts';

interface Needs {
  store: Store;
  labeller: Labeller;
  memory: Memory;
  messages: Messages;
  prompts: Prompts;
  typedAhead: TypedAhead;
  host: Pick<Host, 'leave'>;
}

/** Lets a write go ahead once it is safe and allowed. Nothing can come between the last check and the write. */
export class Clearance {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** For a write on some entries. They are named by key, because git may have replaced the file since they were chosen. */
  whenWritable(keys: readonly number[], write: () => Outcome): Outcome {
    const { store, labeller } = this.#needs;
    const retry = (): Outcome => this.whenWritable(keys, write);
    if (!store.refresh()) return store.load().then(retry);
    if (keys.some((key) => store.index.findKey(key) < 0)) {
      if (store.isLoading) return store.load().then(retry);
      const which = keys.length === 1 ? 'the entry is' : 'some of the entries are';
      throw new AuditError(`Not saved: ${which} no longer in the log`);
    }
    return keys.some((key) => labeller.isGated(key)) ? this.#askForConsent(retry) : write();
  }

  /** For a write that rests on all that is in the log. */
  whenLoaded(write: () => void): Outcome {
    const { store } = this.#needs;
    return store.refresh() && !store.isLoading ? write() : store.load().then(() => this.whenLoaded(write));
  }

  #askForConsent(proceed: () => Outcome): void {
    const { store, labeller, memory, messages, prompts, typedAhead, host } = this.#needs;
    const log = displayPath(store.targets.list[0]!.path, store.options);
    const prompt = consentPrompt({
      question: `bd's audit log is switched off in this project. Save labels to ${log} anyway?`,
      verb: 'save, and remember that',
      onQuit: () => host.leave('quit'),
      onAnswer(isYes, held) {
        prompts.dismiss();
        if (!isYes) return messages.say('Not saved', 'warn');
        labeller.hasConsent = true;
        messages.attempt(() => memory.write({ hasConsent: true }));
        typedAhead.putBack(held);
        return proceed();
      },
    });
    prompts.interrupt(prompt);
  }
}
