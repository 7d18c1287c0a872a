import { escapeRegExp } from './visible.ts';

// Matching that ignores accents, Unicode form and the style of quotation marks. Only Latin and Greek
// letters lose their marks: in other scripts a mark makes another letter, as in `й` and `ガ`.

const ACCENTED_RANGES = [
  [0xc0, 0x250],
  [0x386, 0x3cf],
  [0x1e00, 0x2000],
] as const;
const ACCENTS = '\u0300-\u036f';
const AFTER_BASE_LETTER = new RegExp(`(?<=[A-Za-z\u00c0-\u024f\u0391-\u03c9])[${ACCENTS}]+`, 'g');
const QUOTES = ["'‘’‚‛ʼ", '"“”„‟'];
/** What would make the last letter of a match into another: a voicing mark, a final consonant, a breve. */
const NOT_CONTINUED = '(?![\u3099\u309a\u11a8-\u11ff\u0306])';

/** Every style of quotation mark, for a character class. */
export const QUOTATION_MARKS = QUOTES.join('');

export const withoutAccents = (text: string): string =>
  /[^\0-\x7f]/.test(text) ? text.normalize('NFD').replace(AFTER_BASE_LETTER, '').normalize('NFC') : text;

let accentedForms: Map<string, string> | undefined;

/** A letter with each accent that Unicode has one character for. */
function accented(letter: string): string {
  if (!accentedForms) {
    accentedForms = new Map();
    for (const [from, to] of ACCENTED_RANGES) {
      for (let code = from; code < to; code++) {
        const [base, mark] = String.fromCharCode(code).normalize('NFD').toLowerCase();
        if (mark) accentedForms.set(base!, (accentedForms.get(base!) ?? '') + String.fromCharCode(code));
      }
    }
  }
  return accentedForms.get(letter.toLowerCase()) ?? '';
}

/** Whether a word could be found with an accent that it lacks. */
export const takesAccents = (word: string): boolean => /[A-Za-z\u00c0-\u024f\u0391-\u03c9]/.test(word);

/** Whether a word's last letter is one that the next character can change. */
export const mayBeContinued = (word: string): boolean =>
  /[\u0400-\u04ff\u1100-\u11ff\u3040-\u30ff\uac00-\ud7a3]$/.test(word);

/** The source of a pattern, to be used with the `i` flag, that finds a word however it is written. */
export function looseSource(word: string): string {
  const characters = Array.from(withoutAccents(word));
  const sources = characters.map((character) => {
    const quotes = QUOTES.find((styles) => styles.includes(character));
    if (quotes) return `[${quotes}]`;
    if (takesAccents(character)) return `[${character}${accented(character)}][${ACCENTS}]*`;
    const decomposed = character.normalize('NFD');
    return decomposed === character ? escapeRegExp(character) : `(?:${character}|${decomposed})`;
  });
  return sources.join('') + (mayBeContinued(word) ? NOT_CONTINUED : '');
}
