const TAB_CELLS = 4;

/** A longer line is taken in parts, so that only the part in sight is ever styled. */
const LONGEST_LINE = 2 ** 18;

export const withoutTabs = (text: string): string =>
  text.includes('\t') ? text.replaceAll('\t', ' '.repeat(TAB_CELLS)) : text;

/** The lines of a text, found one at a time, since only the first few may ever be shown. */
export function* linesOf(text: string): Generator<string> {
  for (let start = 0; start < text.length;) {
    const part = text.slice(start, start + LONGEST_LINE);
    const end =
      part.indexOf('\n') + 1 || (part.length === LONGEST_LINE && part.lastIndexOf(' ') + 1) || part.length;
    yield withoutTabs(part.slice(0, part[end - 1] === '\n' ? end - (part[end - 2] === '\r' ? 2 : 1) : end));
    start += end;
  }
}

export const leadingSpaces = (text: string): number => /^ */.exec(text)![0].length;

/** How far the rest of a wrapped line is indented: as far as its text, past any list marker. */
export const indentOf = (text: string): number => /^ *(?:[-*] |\d+\. )?/.exec(text)![0].length;
