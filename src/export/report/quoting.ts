import { redact, type OnSecret } from '../../secrets/redact.ts';
import { toJson } from '../../text/exact-json.ts';
import { grouped } from '../../text/format.ts';
import { asText, isBlank } from '../../text/json.ts';
import { oneLine, visible, visibleLines } from '../../text/visible.ts';
import { withoutHomes } from '../home-folders.ts';

const LONGEST_QUOTE = 1500;

function fenceFor(text: string, least: number): string {
  return '`'.repeat(
    (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), least),
  );
}

/** Puts log text in code spans and fences, where no link, mention or HTML takes effect. */
export class Quoter {
  readonly #ownHome: string;
  readonly #onSecret: OnSecret;

  constructor(ownHome: string, onSecret: OnSecret) {
    this.#ownHome = ownHome;
    this.#onSecret = onSecret;
  }

  /** On one line, and cut after `most` characters. */
  span(value: unknown, most = 300): string {
    const whole = oneLine(this.#clean(value));
    const text = visible(whole.length > most ? `${whole.slice(0, most).trimEnd()}…` : whole).toWellFormed();
    const padding = text.includes('`') ? ' ' : '';
    return text && fenceFor(text, 1) + padding + text + padding + fenceFor(text, 1);
  }

  /** Paragraphs, of which there are none for an empty value. */
  block(title: string, value: unknown): string[] {
    if (isBlank(value)) return [];
    const whole = this.#clean(value, 2);
    const text = visibleLines(whole.slice(0, LONGEST_QUOTE).toWellFormed());
    const cut =
      whole.length > LONGEST_QUOTE
        ? ` (the first ${grouped(LONGEST_QUOTE)} of ${grouped(whole.length)} characters)`
        : '';
    return [`${title}${cut}:`, `${fenceFor(text, 3)}text\n${text}\n${fenceFor(text, 3)}`];
  }

  #clean(value: unknown, indent?: number): string {
    const masked = redact(value, this.#onSecret);
    return withoutHomes(typeof masked === 'object' ? toJson(masked, indent) : asText(masked), this.#ownHome);
  }
}
