import { parseEmbedded } from '../io/json/parse-record.ts';
import type { Action, Edit } from '../model/step.ts';
import { asObject, asObjects, asText, isObject, type JsonObject } from '../text/json.ts';

const SCRIPT_COMMAND = /\bcmd"?\s*:\s*(?:("(?:[^"\\]|\\.){0,20000}")|'([^']*)'|`([^`]*)`)/g;

/** A text in place of arguments is a script, which may run several. */
export function commandsIn(input: unknown): string[] {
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

const BEGIN_PATCH = '*** Begin Patch';
const WRITTEN_PATCH = /\*\*\* Begin Patch(\n|\\n)[^]*?\1\*\*\* End Patch/g;

/** A patch by itself, or those that a script or a shell command applies. In a script one is a quoted text. */
function patchesIn(text: string): string[] {
  if (text.startsWith(BEGIN_PATCH)) return [text];
  if (!text.includes('apply_patch')) return [];
  return Array.from(text.matchAll(WRITTEN_PATCH), ([patch, lineBreak]) =>
    lineBreak === '\n' ? patch : asText(parseEmbedded(`"${patch}"`)),
  ).filter((patch) => patch.startsWith(BEGIN_PATCH));
}

function editsIn(input: unknown, commands: readonly string[]): Edit[] {
  if (typeof input === 'string') return patchesIn(input).flatMap(patchEdits);
  const fields = asObject(input);
  const path = asText(fields.file_path ?? fields.notebook_path);
  const replacement = ({ old_string, new_string }: JsonObject): Edit => ({
    path,
    before: asText(old_string),
    after: asText(new_string),
  });
  if ('new_string' in fields) return [replacement(fields)];
  if ('new_source' in fields) return [{ path, after: asText(fields.new_source) }];
  if (commands.length > 0) return commands.flatMap(patchesIn).flatMap(patchEdits);
  if (typeof fields.input === 'string') return editsIn(fields.input, []);
  if ('edits' in fields) return asObjects(fields.edits).map(replacement);
  return 'file_path' in fields && 'content' in fields ? [{ path, after: asText(fields.content) }] : [];
}

/** A program that prints files, at the start of a command, with its output going nowhere but to the agent or a pipe. */
const PRINTS_FILES = /(?:^|&&|[;\n])[ \t]*(?:cat|nl|head|tail|sed -n) ([^|;&<>\n]*?)(?= 2>|[|;&\n]|$)/g;
const FILE_NAME = /^(?![-+])[\w@~./+-]*[./][\w@./+-]*\w$/;

function filesPrintedBy(command: string): string[] {
  return Array.from(command.split('<<', 1)[0]!.matchAll(PRINTS_FILES)).flatMap(([, words]) =>
    words!
      .split(' ')
      .map((word) => word.replace(/^"(.*)"$|^'(?!\/.*\/p'$)(.*)'$/, '$1$2'))
      .filter((word) => FILE_NAME.test(word)),
  );
}

function readsIn({ file_path, notebook_path, path, ...others }: JsonObject): string[] {
  const named =
    file_path ?? notebook_path ?? (Object.keys(others).every((key) => key === 'detail') ? path : '');
  return typeof named === 'string' && named !== '' ? [named] : [];
}

const questionsIn = ({ questions }: JsonObject): Action['questions'] =>
  Array.isArray(questions)
    ? asObjects(questions).map(({ question, options }) => ({
        text: asText(question),
        choices: [options ?? []].flat().map((option) => asText(asObject(option).label ?? option)),
      }))
    : undefined;

/** What a call does, going by the names that most coding agents give their tools' arguments. */
export function usualAction(input: unknown): Action {
  const { command: _, cmd: __, ...options } = asObject(input);
  const commands = commandsIn(input);
  const edits = editsIn(input, commands);
  const reads =
    commands.length > 0 ? commands.flatMap(filesPrintedBy) : edits.length > 0 ? [] : readsIn(options);
  return {
    commands,
    edits,
    reads: reads.length > 0 ? reads : undefined,
    questions: questionsIn(options),
    options: isObject(input) ? options : undefined,
  };
}
