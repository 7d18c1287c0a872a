import { openSync } from 'node:fs';
import { ReadStream } from 'node:tty';
import { AuditError, messageOf } from '../../model/errors.ts';
import { visible } from '../../text/visible.ts';
import type { Size } from '../frame.ts';

/** The alternate screen with no cursor, pastes bracketed, and no wrapping if a terminal counts a cell otherwise. */
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?2004h\x1b[?7l';
const LEAVE = '\x1b[?7h\x1b[?2004l\x1b[?25h\x1b[?1049l';

/** The wheel sends arrow keys. Most terminals start so, and `less` counts on it: it is put back, not turned off. */
const WHEEL = { on: '\x1b[?1007s\x1b[?1007h', off: '\x1b[?1007r' };
const CLICKS = { on: '\x1b[?1000h\x1b[?1006h', off: '\x1b[?1006l\x1b[?1000l' };

const SIGNALS = ['SIGTERM', 'SIGHUP', 'SIGINT', 'SIGQUIT'] as const;

function openKeyboard(): NodeJS.ReadStream {
  if (process.stdin.isTTY) return process.stdin;
  try {
    return new ReadStream(openSync(process.platform === 'win32' ? String.raw`\\.\CONIN$` : '/dev/tty', 'r+'));
  } catch {
    throw new AuditError("there is no terminal to take keys from; use 'auditlens list' instead");
  }
}

/** The terminal itself. Once entered, it is put back as it was however the process ends. */
export class Device {
  readonly keyboard = openKeyboard();
  /** Run just before the process ends, the last added first. */
  readonly cleanups: (() => void)[] = [];
  /** Another program has the terminal, and Ctrl-C is meant for it. */
  isLent = false;
  #reportsClicks = /^(?:1|on|true|yes)$/i.test(process.env.AUDITLENS_MOUSE ?? '');
  #isEntered = false;
  #isClosed = false;

  constructor() {
    process.on('exit', () => this.#close());
    process.on('uncaughtException', (error) => {
      this.#close();
      process.stderr.write(
        `Error: auditlens stopped unexpectedly: ${visible(messageOf(error))}; every label given so far is saved\n`,
      );
      process.exit(1);
    });
    for (const signal of SIGNALS) {
      process.on(signal, () =>
        this.isLent && (signal === 'SIGINT' || signal === 'SIGQUIT') ? undefined : this.#die(signal),
      );
    }
    // Ink would end the process on this signal, where the write should only fail.
    process.on('SIGXFSZ', () => {});
    // A dropped connection may show as a failed read or write before its signal comes.
    process.stdout.removeAllListeners('error');
    for (const stream of [process.stdout, this.keyboard]) stream.on('error', () => this.#die('SIGHUP'));
    this.keyboard.on('end', () => this.#die('SIGHUP'));
  }

  get size(): Size {
    return { width: process.stdout.columns || 80, height: process.stdout.rows || 24 };
  }

  get reportsClicks(): boolean {
    return this.#reportsClicks;
  }

  set reportsClicks(isOn: boolean) {
    this.#reportsClicks = isOn;
    this.write(isOn ? CLICKS.on : CLICKS.off);
  }

  enter(): void {
    this.#isEntered = true;
    this.keyboard.setRawMode(true);
    this.write(ENTER + WHEEL.on + (this.#reportsClicks ? CLICKS.on : ''));
  }

  leave(): void {
    if (!this.#isEntered) return;
    this.write((this.#reportsClicks ? CLICKS.off : '') + WHEEL.off + LEAVE);
    this.#isEntered = false;
    this.keyboard.setRawMode(false);
  }

  readonly write = (text: string): void => {
    if (this.#isEntered) process.stdout.write(text);
  };

  #close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    for (const step of [() => this.leave(), ...this.cleanups.toReversed()]) {
      try {
        step();
      } catch (error) {
        // After a hang-up there is no terminal left to restore or to tell, and the other steps must still run.
        if (error instanceof AuditError) process.stderr.write(`${visible(error.message)}\n`);
      }
    }
  }

  #die(signal: NodeJS.Signals): void {
    this.#close();
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  }
}
