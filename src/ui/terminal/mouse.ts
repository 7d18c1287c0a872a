const REPORT = /\x1b\[<(\d+);(\d+;\d+)([Mm])/g;
const [LEFT_BUTTON, WHEEL_UP, WHEEL_DOWN] = ['0', '64', '65'];

/** A click's column and line, between two code points that Unicode keeps for a program's own use. */
export const CLICK = /\ufdd0(\d+;\d+)\ufdd1/;

/** Ink drops the mouse's reports. As text they pass through it, and so keep their place among the keys. */
export const withMouseAsText = (input: string): string =>
  input.replace(REPORT, (_, button: string, place: string, end: string) => {
    if (button === WHEEL_UP) return '\x1b[A';
    if (button === WHEEL_DOWN) return '\x1b[B';
    return button === LEFT_BUTTON && end === 'M' ? `\ufdd0${place}\ufdd1` : '';
  });
