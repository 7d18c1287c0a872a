import { parseEmbedded } from '../io/json/parse-record.ts';
import type { Action, Edit } from '../model/step.ts';
import { asObject, asObjects, asText, isObject, type JsonObject } from '../text/json.ts';

const SCRIPT_COMMAND = /\bcmd"?\s*:\s*(?:("(?:[^"\\]|\\.){0,20000}")|'([^']*)'|`([^`]*)`)/g;

/** An editor tool takes what it is to do as its `command`. */
const EDITOR_VERB = /^(?:view|create|str_replace|insert|undo_edit)$/;

/** A text in place of arguments is a script, which may run several. */
export function commandsIn(input: unknown): string[] {
  if (typeof input === 'string')
    return Array.from(
      input.matchAll(SCRIPT_COMMAND),
      ([, json, single, template]) => single ?? template ?? asText(parseEmbedded(json)),
    );
  const { command, cmd, path } = asObject(input);
  if (path !== undefined && EDITOR_VERB.test(asText(command))) return [];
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

const pathIn = (fields: JsonObject): unknown =>
  fields.file_path ?? fields.filePath ?? fields.absolute_path ?? fields.notebook_path;

const newTextIn = (edit: JsonObject): unknown =>
  edit.new_string ?? edit.newString ?? edit.newText ?? edit.new_str;

function editsIn(input: unknown, commands: readonly string[]): Edit[] {
  if (typeof input === 'string') return patchesIn(input).flatMap(patchEdits);
  const fields = asObject(input);
  const path = asText(pathIn(fields) ?? fields.path);
  const replacement = (edit: JsonObject): Edit => ({
    path,
    before: asText(edit.old_string ?? edit.oldString ?? edit.oldText ?? edit.old_str),
    after: asText(newTextIn(edit)),
  });
  if (newTextIn(fields) !== undefined) return [replacement(fields)];
  if ('new_source' in fields) return [{ path, after: asText(fields.new_source) }];
  if (commands.length > 0) return commands.flatMap(patchesIn).flatMap(patchEdits);
  const patch = fields.input ?? fields.patchText;
  if (typeof patch === 'string') return editsIn(patch, []);
  if ('edits' in fields) return asObjects(fields.edits).map(replacement);
  const whole = fields.content ?? fields.file_text;
  return path !== '' && whole !== undefined ? [{ path, after: asText(whole) }] : [];
}

/** A program that prints files, at the start of a command, with its output going nowhere but to the agent or a pipe. */
const PRINTS_FILES = /(?:^|&&|[;\n])[ \t]*(?:cat|nl|head|tail|sed -n) ([^|;&<>\n]*?)(?= 2>|[|;&\n]|$)/g;
const FILE_NAME = /^(?![-+])[\w@~./+-]*[./][\w@./+-]*\w$/;

function filesPrintedBy(command: string): string[] {
  const [script, files] = [command.split('<<', 1)[0]!, [] as string[]];
  for (let printing; (printing = PRINTS_FILES.exec(script));)
    for (const word of printing[1]!.split(' ')) {
      const bare =
        word[0] === '"' || word[0] === "'" ? word.replace(/^"(.*)"$|^'(?!\/.*\/p'$)(.*)'$/, '$1$2') : word;
      if (FILE_NAME.test(bare)) files.push(bare);
    }
  return files;
}

/** With any other member beside it, a `path` is where something is looked for. */
const OF_A_READING = /^(?:path|detail|offset|limit|view_range)$/;

function readsIn(fields: JsonObject): string[] {
  const named =
    pathIn(fields) ?? (Object.keys(fields).every((key) => OF_A_READING.test(key)) ? fields.path : '');
  return typeof named === 'string' && named !== '' ? [named] : [];
}

function questionsIn(fields: JsonObject): Action['questions'] {
  const questions = 'question' in fields && 'choices' in fields ? [fields] : fields.questions;
  if (!Array.isArray(questions)) return undefined;
  return asObjects(questions).map(({ question, options, choices }) => ({
    text: asText(question),
    choices: [options ?? choices ?? []].flat().map((option) => asText(asObject(option).label ?? option)),
  }));
}

/** False if a text in place of arguments has no command and no patch in it. */
export const mayAct = (input: string): boolean => input.includes('cmd') || input.includes(BEGIN_PATCH);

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
