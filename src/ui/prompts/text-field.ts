import type { Interface } from 'node:readline';
import { PassThrough } from 'node:stream';
import type { FieldModel } from '../frame.ts';
import type { Press } from '../state/press.ts';

const EDITING_KEYS =
  /^(?:(?:ctrl-|alt-)?(?:left|right|backspace|delete)|home|end|up|down|ctrl-[abdefhknpuwy]|alt-[bdfy])$/;

const isTyped = (key: string): boolean => key === 'space' || Array.from(key).length === 1;

/** One line of text with readline's editing keys and history. */
export class TextField {
  readonly #readline: Interface;

  constructor(text = '', history: readonly string[] = []) {
    this.#readline = process.getBuiltinModule('node:readline').createInterface({
      input: new PassThrough(),
      terminal: true,
      prompt: '',
      history: [...history],
    });
    this.#insert(text);
  }

  get text(): string {
    return this.#readline.line;
  }

  get caret(): number {
    return this.#readline.cursor;
  }

  /** Whether a key is text or an editing key. */
  static takes(key: string): boolean {
    return key === 'paste' || isTyped(key) || EDITING_KEYS.test(key);
  }

  type({ key, text }: Pick<Press, 'key' | 'text'>): void {
    if (text !== undefined) this.#insert(text);
    else if (isTyped(key)) this.#insert(key === 'space' ? ' ' : key);
    // On an empty line readline takes Ctrl-D for the end of input.
    else if (EDITING_KEYS.test(key) && (key !== 'ctrl-d' || this.text !== '')) {
      this.#readline.write(null, {
        name: key.replace(/^(?:ctrl|alt)-/, ''),
        ctrl: key.startsWith('ctrl-'),
        meta: key.startsWith('alt-'),
      });
    }
  }

  replace(text: string): void {
    this.type({ key: 'ctrl-e' });
    this.replaceFrom(0, text);
  }

  /** Replaces what stands between a place and the caret. */
  replaceFrom(start: number, text: string): void {
    const kept = this.text.slice(0, start);
    this.type({ key: 'ctrl-u' });
    this.#insert(kept + text);
  }

  model(label: string): FieldModel {
    return { label, text: this.text, caret: this.caret };
  }

  /** Line breaks in pasted text become spaces, so that a paste never submits. */
  #insert(text: string): void {
    if (text !== '') this.#readline.write(text.replace(/[\0-\x1f\x7f\u2028\u2029]+/g, ' '));
  }
}
