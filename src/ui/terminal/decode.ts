import type { Key } from 'ink';
import { CLICK } from './mouse.ts';

const NAMED: readonly (readonly [keyof Key, string])[] = [
  ['upArrow', 'up'],
  ['downArrow', 'down'],
  ['leftArrow', 'left'],
  ['rightArrow', 'right'],
  ['pageUp', 'pageup'],
  ['pageDown', 'pagedown'],
  ['home', 'home'],
  ['end', 'end'],
  ['return', 'enter'],
  ['tab', 'tab'],
  ['backspace', 'backspace'],
  ['delete', 'delete'],
  ['escape', 'escape'],
];

const CHARACTERS: Record<string, string> = {
  '\r': 'enter',
  '\n': 'enter',
  '\t': 'tab',
  ' ': 'space',
  '\x1b': 'escape',
};

function nameOf(character: string): string {
  return (
    CHARACTERS[character] ??
    (character < ' ' ? `ctrl-${String.fromCharCode(character.charCodeAt(0) + 0x60)}` : character)
  );
}

/** Names the keys in one of Ink's input events. Over SSH, several keys often arrive as one text. */
export function keysIn(input: string, key: Key): [name: string, text?: string][] {
  const prefix = key.ctrl ? 'ctrl-' : key.meta ? 'alt-' : key.shift && key.tab ? 'shift-' : '';
  const named = NAMED.find(([flag]) => key[flag])?.[1];
  if (named) return [[prefix + named]];
  return input
    .replaceAll('\r\n', '\r')
    .split(CLICK)
    .flatMap((part, at): ReturnType<typeof keysIn> =>
      at % 2 === 1 ? [['click', part]] : Array.from(part, (character) => [prefix + nameOf(character)]),
    );
}
