import type { Edit } from '../../model/step.ts';

/** Some text that took the place of another. Both may hold lines that did not change. */
export interface Hunk {
  /** Undefined where a whole file was written or deleted, and the call does not say what it held. */
  before?: string;
  after: string;
  /** It may begin and end in the middle of a line. */
  isFragment?: boolean;
}

/** What one call did to one file. */
export interface Write {
  path: string;
  hunks: Hunk[];
}

export const deletion = (path: string): Write => ({ path, hunks: [{ after: '' }] });

const FILE_HEADER = /^(?:\*\*\* (Add|Update|Delete) File|\*\*\* (Move) to): (.*)|^\+\+\+ (?:b\/)?([^\t]*)/;

/** The files of a unified diff, or of a patch that starts `*** Begin Patch`. `path` serves where it names none. */
export function writesOfPatch(patch: string, path = ''): Write[] {
  const writes: Write[] = [{ path, hunks: [] }];
  const lines = patch.replace(/\r?\n$/, '').split(/\r?\n/);
  let hunk: Hunk | undefined;
  for (const [at, line] of lines.entries()) {
    const isHeader = !line.startsWith('+++ ') || lines[at - 1]?.startsWith('--- ');
    const [, verb, move, name, diffName] = (isHeader && FILE_HEADER.exec(line)) || [];
    const { hunks } = writes.at(-1)!;
    if (move) writes.at(-1)!.path = name!.trim();
    else if (verb === 'Delete') writes.push(deletion(name!.trim()));
    else if (verb) writes.push({ path: name!.trim(), hunks: verb === 'Add' ? [{ after: '' }] : [] });
    else if (diffName) {
      const old = lines[at - 1]!.replace(/^--- (?:a\/)?|\t.*/g, '');
      writes.push({ path: diffName === '/dev/null' ? old : diffName, hunks: [] });
    } else if (/^[ +-]|^$/.test(line) && !(line.startsWith('--- ') && lines[at + 1]?.startsWith('+++ '))) {
      if (!hunk && line === '') continue;
      if (!hunk) hunks.push((hunk = { before: '', after: '' }));
      if (line[0] !== '+' && hunk.before !== undefined) hunk.before += `${line.slice(1)}\n`;
      if (line[0] !== '-') hunk.after += `${line.slice(1)}\n`;
      continue;
    }
    if (line[0] !== '\\') hunk = verb === 'Add' ? writes.at(-1)!.hunks[0] : undefined;
  }
  return writes.filter((write) => write.path !== '' && write.hunks.length > 0);
}

export function writesOfEdit(edit: Edit): Write[] {
  if ('patch' in edit) return writesOfPatch(edit.patch, edit.path);
  const { path, before, after } = edit;
  return [{ path, hunks: [{ before, after, isFragment: before !== undefined }] }];
}
