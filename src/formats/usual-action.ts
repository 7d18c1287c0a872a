import { parseEmbedded } from '../io/json/parse-record.ts';
import type { Action, Edit } from '../model/step.ts';
import { asObject, asObjects, asText, isObject, type JsonObject } from '../text/json.ts';

const SCRIPT_COMMAND = /\bcmd"?\s*:\s*(?:("(?:[^"\\]|\\.){0,20000}")|'([^']*)'|`([^`]*)`)/g;

/** A text in place of arguments is a script, which may run several. */
function commandsIn(input: unknown): string[] {
  if (typeof input === 'string')
    return Array.from(
      input.matchAll(SCRIPT_COMMAND),
      ([, json, single, template]) => single ?? template ?? asText(parseEmbedded(json)),
    );
  const { command, cmd } = asObject(input);
  const given = command ?? cmd;
  if (!Array.isArray(given)) return given ? [asText(given)] : [];
  return [/^-\w*c$/.test(asText(given[1])) ? asText(given[2]) : given.map(asText).join(' ')];
}

const PATCHED_FILE = /^\*\*\* (?:Add|Update|Delete) File: (.*)/m;

/** A patch is cut before each file but the first, so that its pieces are the whole of it. */
function patchEdits(patch: string): Edit[] {
  const [opening = '', first = '', ...others] = patch.split(/\n(?=\*\*\* (?:Add|Update|Delete) File: )/);
  return [first ? `${opening}\n${first}` : opening, ...others].map((piece) => ({
    path: PATCHED_FILE.exec(piece)?.[1] ?? '',
    patch: piece,
  }));
}

function editsIn(input: unknown): Edit[] {
  if (typeof input === 'string') return input.startsWith('*** Begin Patch') ? patchEdits(input) : [];
  const fields = asObject(input);
  const path = asText(fields.file_path);
  const replacement = ({ old_string, new_string }: JsonObject): Edit => ({
    path,
    before: asText(old_string),
    after: asText(new_string),
  });
  if ('new_string' in fields) return [replacement(fields)];
  if ('edits' in fields) return asObjects(fields.edits).map(replacement);
  return 'file_path' in fields && 'content' in fields ? [{ path, after: asText(fields.content) }] : [];
}

/** What a call does, going by the names that most coding agents give their tools' arguments. */
export function usualAction(input: unknown): Action {
  const { command: _, cmd: __, ...options } = asObject(input);
  return {
    commands: commandsIn(input),
    edits: editsIn(input),
    options: isObject(input) ? options : undefined,
  };
}
