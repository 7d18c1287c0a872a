import { Unicode11Addon } from '@xterm/addon-unicode11';
import xterm from '@xterm/headless';

export function emulatorOf(columns, rows) {
  const emulator = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
  emulator.loadAddon(new Unicode11Addon());
  emulator.unicode.activeVersion = '11';
  return emulator;
}

const ATTRIBUTES = ['isBold', 'isDim', 'isItalic', 'isUnderline', 'isInverse', 'isStrikethrough'];

/** What an emulator shows: for each row its text, with each change of style spelt out. */
export function cellsOn(emulator) {
  return Array.from({ length: emulator.rows }, (_, row) => {
    const line = emulator.buffer.active.getLine(row);
    let [text, last] = ['', ''];
    for (let column = 0; column < emulator.cols; column++) {
      const cell = line.getCell(column);
      if (cell.getWidth() === 0) continue;
      const isBlank =
        !cell.getChars().trim() && !cell.isInverse() && !cell.isUnderline() && !cell.isStrikethrough();
      const ink = isBlank ? '' : `${cell.getFgColor()} ${ATTRIBUTES.filter((name) => cell[name]())}`;
      const style = `${cell.getBgColor()} ${ink}`;
      text += (style === last ? '' : `<${style}>`) + (cell.getChars() || ' ');
      last = style;
    }
    return text;
  });
}

/** What a terminal shows for some rows of styled text. */
export async function cellsOf(rows, columns) {
  const emulator = emulatorOf(columns, rows.length);
  await new Promise((resolve) => emulator.write(`\x1b[?7l${rows.join('\r\n')}`, resolve));
  return cellsOn(emulator);
}
