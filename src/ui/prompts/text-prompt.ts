import type { PromptModel } from '../frame.ts';
import type { Outcome, Press } from '../state/press.ts';
import type { Direction } from '../state/walk.ts';
import type { Prompt } from './prompt.ts';
import { TextField } from './text-field.ts';

export interface TextQuestion {
  label: string;
  text?: string;
  history?: readonly string[];
  /** What Tab completes. */
  completions?: readonly string[];
  /** What Enter does, for the footer. */
  verb: string;
  onSubmit: (text: string) => Outcome;
  onCancel: () => void;
}

/** Asks for a line of text. */
export class TextPrompt implements Prompt {
  readonly scope = 'field';
  readonly #question: TextQuestion;
  readonly #field: TextField;
  /** What was typed before the first Tab, which further Tabs cycle from. */
  #stem: string | undefined;

  constructor(question: TextQuestion) {
    this.#question = question;
    this.#field = new TextField(question.text, question.history);
  }

  get words(): Prompt['words'] {
    return { submit: this.#question.verb, complete: this.#offered.join(' ') };
  }

  model(): PromptModel {
    return { type: 'field', field: this.#field.model(this.#question.label) };
  }

  /** An Alt key that means nothing here must not pass for Esc and throw a typed reason away. */
  takes(key: string): boolean {
    return TextField.takes(key) || (this.#field.text !== '' && key !== 'alt-escape');
  }

  type(press: Press): void {
    this.#stem = undefined;
    this.#field.type(press);
  }

  complete(direction: Direction): void {
    const { text } = this.#field;
    this.#stem ??= text;
    const offered = this.#offered;
    this.#field.replace(
      offered.at((Math.max(offered.indexOf(text), -Number(direction === 1)) + direction) % offered.length) ??
        text,
    );
  }

  submit(): Outcome {
    return this.#question.onSubmit(this.#field.text.trim());
  }

  cancel(): void {
    this.#question.onCancel();
  }

  get #offered(): string[] {
    const stem = (this.#stem ?? this.#field.text).toLowerCase();
    return (this.#question.completions ?? []).filter((value) => value.toLowerCase().startsWith(stem));
  }
}
