import { setTimeout as delay } from 'node:timers/promises';
import { backgroundQuery, lookOf, themeOfBackground } from '../../text/look.ts';
import { paint } from '../../text/paint.ts';
import type { Explorer } from '../explorer.ts';
import type { Departure, Host } from '../host.ts';
import { firstFrame } from '../rows/first-frame.ts';
import { inputRead } from '../state/screen.ts';
import { copyWithProgram, offerToTerminal } from './clipboard.ts';
import { Device } from './device.ts';
import { FrameWriter } from './frame-writer.ts';
import { wholeSequences } from './keyboard.ts';
import type { InkScreen } from './mount.tsx';
import { runOnTerminal } from './programs.ts';

/** Stopping takes effect a moment after the signal is sent, and never in a shell without job control. */
const STOP_MS = 50;
/** Time for a Ctrl-C that was meant for another program to arrive, and be ignored. */
const SIGNAL_MS = 10;

/** Time for a key that was typed at the first frame to be answered. */
const FIRST_KEY_MS = 20;

/** Shows explorers on the real terminal. */
export class Terminal implements Host {
  readonly device = new Device();
  readonly #writer = new FrameWriter(this.device.write);
  #look = lookOf(process.env, true);
  #explorer: Explorer | undefined;
  #ink: InkScreen | undefined;
  #onLeave: (departure: Departure) => void = () => {};

  get size(): Host['size'] {
    return this.device.size;
  }

  get isStarting(): boolean {
    return !this.#ink;
  }

  get reportsClicks(): boolean {
    return this.device.reportsClicks;
  }

  set reportsClicks(isOn: boolean) {
    this.device.reportsClicks = isOn;
  }

  /** Resolves once the explorer is on screen and has the keys. */
  async show(explorer: Explorer, onLeave: (departure: Departure) => void): Promise<void> {
    this.#onLeave = onLeave;
    this.#explorer = explorer;
    if (this.#ink) this.#ink.show({ ...explorer, look: this.#look });
    else await this.#start(explorer);
    explorer.screen.follow();
  }

  readonly repaint = (): void => {
    this.#writer.forget();
    this.#explorer?.screen.refresh();
  };

  async copy(text: string): ReturnType<Host['copy']> {
    if (await copyWithProgram(text, process.env)) return 'copied';
    await offerToTerminal(text, process.env, this.device.write);
    return 'offered';
  }

  run(command: string, options: { argument?: string; input?: string }): Promise<number> {
    return this.#lend(() => delay(SIGNAL_MS, runOnTerminal(command, options)));
  }

  suspend(): Promise<void> {
    return this.#lend(() => {
      process.kill(0, 'SIGTSTP');
      return delay(STOP_MS);
    });
  }

  leave(departure: Departure): void {
    this.#onLeave(departure);
  }

  /** Loading Ink takes longer than all the rest of a start, so the first frame is written before it, and it takes over. */
  async #start(explorer: Explorer): Promise<void> {
    const { device } = this;
    device.enter();
    const keyboard = wholeSequences(device.keyboard, this.#onBackground);
    await explorer.loadIfSmall();
    explorer.screen.refresh();
    this.#writer.write(firstFrame(explorer.screen.current()).map((line) => paint(line, this.#look)));
    device.write(backgroundQuery(process.env));
    const { mount } = await import('./mount.tsx');
    const look = this.#look;
    this.#ink = await mount(
      { ...explorer, look },
      { keyboard, size: () => device.size, onFrame: (rows) => this.#writer.write(rows) },
    );
    if (look !== this.#look) this.#ink.show({ ...explorer, look: this.#look });
    process.stdout.on('resize', this.repaint);
    // Keys typed meanwhile were meant for that frame, so it stands until they have been read.
    await inputRead();
    setTimeout(explorer.endDraft, FIRST_KEY_MS);
  }

  readonly #onBackground = (colour: string): void => {
    const theme = themeOfBackground(colour);
    if (!theme || theme === this.#look.theme) return;
    this.#look = { ...this.#look, theme };
    this.#ink?.show({ ...this.#explorer!, look: this.#look });
  };

  async #lend<Result>(use: () => Promise<Result>): Promise<Result> {
    const { device } = this;
    device.isLent = true;
    device.leave();
    try {
      return await use();
    } finally {
      device.enter();
      device.isLent = false;
      // The size may have changed while another program got the signal.
      process.emit('SIGWINCH');
      this.repaint();
    }
  }
}
