import { cellWidth } from './width.ts';

const SYMBOLS = '·…→←↑↓─━│┃┆├└┼▁▂▃▄▅▆▇█░▸▾●•◦☐✓✗⚑␛—–“”‘’−¶┘×';
const STAND_INS = `-~><^v-=||:|\`+_.:-=+*#.>v**-o+x!^--""''-n'x`;

/** A text in ASCII that takes the same cells. */
export function toAscii(text: string): string {
  return text.replace(/[^ -~]+/g, (run) => {
    const plain = Array.from(
      run,
      (character) => STAND_INS[SYMBOLS.indexOf(character)] ?? character.normalize('NFD')[0],
    );
    const width = cellWidth(run);
    const exact = plain.length === width && plain.every((character) => character! <= '~');
    return exact ? plain.join('') : '?'.repeat(width);
  });
}
