const UNSAFE = /[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;
const CONTROL_PICTURES = 0x2400;

const hex = (character: string): string => character.charCodeAt(0).toString(16).padStart(4, '0');

function symbolFor(character: string): string {
  const code = character.charCodeAt(0);
  if (code < 0x20) return String.fromCharCode(CONTROL_PICTURES + code);
  return code === 0x7f ? '␡' : `<U+${hex(character).toUpperCase()}>`;
}

/** Turns control and direction characters into symbols that a terminal only prints. */
export function visible(text: string): string {
  return text.replace(UNSAFE, symbolFor).toWellFormed();
}

/** The same, for text that keeps its line breaks and tabs. */
export function visibleLines(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(UNSAFE, (character) =>
      character === '\n' || character === '\t' ? character : symbolFor(character),
    );
}

/** Escapes the same characters in serialised JSON, whose values then stay unchanged. */
export function escapeUnsafeJson(json: string): string {
  return json.replace(UNSAFE, (character) => (character === '\n' ? character : `\\u${hex(character)}`));
}

export function oneLine(text: string): string {
  return text.replace(/[ \t\r\n]+/g, ' ').trim();
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

/** At most so many characters, and no part of a word, which might be a secret that is no longer known for one. */
export function clipped(line: string, most: number): string {
  return line.length > most ? `${line.slice(0, line.lastIndexOf(' ', most - 1) + 1)}…` : line;
}
