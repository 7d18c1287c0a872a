import type { Quote } from './quote.ts';

/** The commands that outlived their calls, by the name that later calls wait for them under. */
export class Processes {
  /** Of each call that has had no output yet. Few are ever needed, so they are quoted only then. */
  readonly #commands = new Map<string, () => Quote>();
  readonly #running = new Map<string, Quote>();

  commandOf(process: string): Quote | undefined {
    return this.#running.get(process);
  }

  start(call: string, command: () => Quote): void {
    this.#commands.set(call, command);
  }

  /** `process` is given if the call's output says that its command goes on. */
  answer(call: string, process: string | undefined): void {
    const command = process && this.#commands.get(call)?.();
    if (command && command.value !== '') this.#running.set(process, command);
    this.#commands.delete(call);
  }
}
