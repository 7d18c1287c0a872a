import { writeFileSync } from 'node:fs';
import { Resvg } from '@resvg/resvg-js';
import gifenc from 'gifenc';
import { rgbOf } from '../support/colours.ts';

const [CELL, ROW, MARGIN, FONT] = [9, 19, 12, 15];

export const THEMES = {
  dark: { back: '#16181d', fore: '#d7dae0', grey: '#858b98', colours: ['#000', '#f07178', '#8fd47a', '#e5c07b', '#6fb3f2', '#d193e8', '#5fcfd6'] },
  light: { back: '#fdfdfb', fore: '#24292f', grey: '#6e7781', colours: ['#000', '#c4232d', '#1a7f37', '#9a6700', '#0a5cc4', '#9a36b8', '#0e7c86'] },
};

/** Lines and blocks are drawn as rectangles, since a font's would leave gaps between cells. */
const [DOWN, ACROSS] = [[4, 0, 1, ROW, 1], [0, 9, CELL, 1, 1]];
const SHAPES = { '█': [[0, 3, CELL, ROW - 6, 1]], '░': [[0, 3, CELL, ROW - 6, 0.25]], '│': [DOWN], '┃': [[3, 0, 3, ROW, 1]], '─': [ACROSS], '┼': [DOWN, ACROSS] };

function colourOf(number, isTrue, theme) {
  if (number < 0) return undefined;
  if (isTrue) return `#${number.toString(16).padStart(6, '0')}`;
  return number >= 16 ? `rgb(${rgbOf(number)})` : number === 8 ? theme.grey : (theme.colours[number % 8] ?? theme.fore);
}

function cellSvg(cell, x, y, theme) {
  const colours = [colourOf(cell.getFgColor(), cell.isFgRGB(), theme) ?? theme.fore, colourOf(cell.getBgColor(), cell.isBgRGB(), theme)];
  const [ink = theme.back, paper] = cell.isInverse() ? colours.toReversed() : colours;
  const opacity = cell.isDim() ? 0.6 : 1;
  const [text, cells] = [cell.getChars(), CELL * cell.getWidth()];
  const rectangle = (left, top, width, height, fill, alpha) => `<rect x="${x + left}" y="${y + top}" width="${width}" height="${height}" fill="${fill}" opacity="${alpha}"/>`;
  const parts = [paper && rectangle(0, 0, cells, ROW, paper, 1), cell.isUnderline() && rectangle(0, ROW - 3, cells, 1, ink, 1), cell.isStrikethrough() && rectangle(0, 9, cells, 1, ink, 1)];
  if (SHAPES[text]) for (const shape of SHAPES[text]) parts.push(rectangle(...shape.slice(0, 4), ink, shape[4] * opacity));
  else if (text.trim()) {
    const escaped = text.replace(/[&<]/g, (character) => `&#${character.charCodeAt(0)};`);
    const family = cell.getWidth() === 2 ? 'Noto Sans CJK JP' : 'DejaVu Sans Mono';
    const face = `font-weight="${cell.isBold() ? 700 : 400}" font-style="${cell.isItalic() ? 'oblique' : 'normal'}"`;
    parts.push(`<text x="${x}" y="${y + 14}" fill="${ink}" fill-opacity="${opacity}" font-family="${family}" ${face}>${escaped}</text>`);
  }
  return parts.filter(Boolean).join('');
}

/** Draws an emulated screen. Needs the fonts DejaVu Sans Mono and Noto Sans CJK. */
export function render({ emulator }, theme = THEMES.dark) {
  const buffer = emulator.buffer.active;
  let cells = '';
  for (let row = 0; row < emulator.rows; row++) {
    for (let column = 0; column < emulator.cols; column++) {
      cells += cellSvg(buffer.getLine(row).getCell(column), MARGIN + column * CELL, MARGIN + row * ROW, theme);
    }
  }
  const size = `width="${emulator.cols * CELL + MARGIN * 2}" height="${emulator.rows * ROW + MARGIN * 2}"`;
  return new Resvg(`<svg xmlns="http://www.w3.org/2000/svg" ${size} font-size="${FONT}">${cells}</svg>`, { background: theme.back }).render();
}

export function writeAnimation(path, frames) {
  const gif = gifenc.GIFEncoder();
  for (const [{ pixels, width, height }, delay] of frames) {
    const palette = gifenc.quantize(pixels, 64);
    gif.writeFrame(gifenc.applyPalette(pixels, palette), width, height, { palette, delay });
  }
  gif.finish();
  writeFileSync(path, gif.bytes());
}
