import pty from '@lydell/node-pty';
import { emulatorOf } from './cells.ts';

const PATIENCE_MS = 20_000;

export const KEYS = {
  enter: '\r',
  esc: '\x1b',
  up: '\x1b[A',
  down: '\x1b[B',
  left: '\x1b[D',
  tab: '\t',
  backspace: '\x7f',
};
export const ctrl = (letter) => String.fromCharCode(letter.charCodeAt(0) - 96);
export const paste = (text) => `\x1b[200~${text}\x1b[201~`;

/** A program on a real pseudo-terminal, with an emulator that turns its output into a screen. */
export class Terminal {
  output = '';
  /** When the output that is now on screen arrived. */
  arrivedAt = 0;
  #waiters = new Set();

  constructor(command, args, { columns = 80, rows = 24, cwd, env, keepsOutput = true }) {
    this.emulator = emulatorOf(columns, rows);
    this.startedAt = performance.now();
    this.child = pty.spawn(command, args, { cols: columns, rows, cwd, env, name: 'xterm-256color' });
    // lnav and fzf draw only once their questions about the terminal are answered.
    this.emulator.onData((answer) => this.child.write(answer));
    this.child.onData((data) => {
      const arrivedAt = performance.now();
      if (keepsOutput) this.output += data;
      this.emulator.write(data, () => {
        this.arrivedAt = arrivedAt;
        if (!this.#isMidFrame) for (const check of this.#waiters) check();
      });
    });
    this.exited = new Promise((resolve) => {
      this.child.onExit((result) => this.emulator.write('', () => resolve((this.result = result))));
    });
  }

  get #isMidFrame() {
    return this.emulator.modes.synchronizedOutputMode;
  }

  get lines() {
    const buffer = this.emulator.buffer.active;
    return Array.from(
      { length: this.emulator.rows },
      (_, row) => buffer.getLine(buffer.viewportY + row)?.translateToString(true) ?? '',
    );
  }

  get screen() {
    return this.lines.join('\n');
  }

  /** The row that the cursor is on. */
  get selected() {
    return this.lines.slice(2).find((line) => /^[▸>]/.test(line)) ?? '';
  }

  send(keys) {
    this.child.write(keys);
    return this;
  }

  resize(columns, rows) {
    this.emulator.resize(columns, rows);
    this.child.resize(columns, rows);
  }

  /** Waits until the screen holds a text, matches a pattern or passes a test. Gives the time at which it did. */
  waitFor(wanted, patience = PATIENCE_MS) {
    const holds = () =>
      typeof wanted === 'function'
        ? wanted(this)
        : typeof wanted === 'string'
          ? this.screen.includes(wanted)
          : wanted.test(this.screen);
    return new Promise((resolve, reject) => {
      const timer = setTimeout(
        () => reject(new Error(`The screen never showed ${wanted}:\n${this.screen}`)),
        patience,
      );
      const check = () => {
        if (!holds()) return;
        clearTimeout(timer);
        this.#waiters.delete(check);
        resolve(this.arrivedAt);
      };
      this.#waiters.add(check);
      if (!this.#isMidFrame) check();
    });
  }

  /** Sends keys and waits for what they bring. */
  press(keys, wanted) {
    return this.send(keys).waitFor(wanted);
  }

  async close() {
    if (!this.result) this.child.kill('SIGKILL');
    await this.exited;
  }
}
