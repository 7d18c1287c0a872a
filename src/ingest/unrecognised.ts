import { basename } from 'node:path';
import { counted } from '../text/format.ts';

export function unrecognisedNotes([first, ...others]: readonly string[]): string[] {
  if (first === undefined) return [];
  const more = others.length > 0 ? ` and ${counted(others.length, 'more file')}` : '';
  return [`the format of ${basename(first)}${more} was not recognised; records show as they are`];
}
