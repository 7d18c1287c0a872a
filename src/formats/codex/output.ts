import { parseEmbedded } from '../../io/json/parse-record.ts';
import { asNumber, asObject, isObject } from '../../text/json.ts';
import type { End, Outcome } from '../transcripts/calls.ts';
import { textIn } from '../transcripts/content.ts';

const HEADER =
  /^(?:Command: [^]*?\n(?=Chunk ID: |Wall time))?(?:(?:Chunk ID|Wall time|Process (?:exited|running)|Original token count|Exit code|Total output lines|Script (?:completed|failed|running|terminated))[^\n]*\n)+Output:\n?/;
const REFUSAL =
  /^(?:(?:exec command|patch|[\w ]{1,30}) rejected(?: by user|:)|user (?:rejected|cancelled) MCP|\w+ failed[^]{0,20000}?\bRejected\()/;
const INTERRUPTION = /^(?:Wall time[^\n]*\n)?aborted(?: by user|$)/;
const FAILURE =
  /^(?:apply_patch verification failed|(?:exec_command|write_stdin|collab \w+) failed|Script failed|failed (?:to parse function arguments|in sandbox)|unsupported (?:custom tool )?call|execution error|unable to (?:locate|process) image|tool call (?:error|failed))/;
/** A script can only tell of a command's end by printing the result that it was given. */
const PRINTED_RESULT = /^\s*[{[](?=[^]*"output":)/;
const PRINTED_EXIT_CODE = /(?<!\\)"exit_code": ?(-?[1-9]\d*)/g;

interface Parts {
  header: string;
  text: string;
  exitCode?: number;
  isFailure?: boolean;
}

function partsOf(output: unknown): Parts {
  if (isObject(output))
    return { header: '', text: textIn(output.content ?? output.output), isFailure: output.success === false };
  const whole = textIn(output, '');
  if (whole.startsWith('{"') && whole.includes('"metadata"')) {
    const { output: text, metadata, ...others } = asObject(parseEmbedded(whole));
    const exitCode = asNumber(asObject(metadata).exit_code);
    if (typeof text === 'string' && exitCode !== undefined && Object.keys(others).length === 0)
      return { header: '', text, exitCode };
  }
  const header = HEADER.exec(whole)?.[0] ?? '';
  // The command may hold any words, so the header's own lines are those after it.
  const facts = header.startsWith('Command: ') ? header.slice(header.lastIndexOf('\nWall time') + 1) : header;
  const exitCode = asNumber(/^(?:Process exited with code|Exit code:) (-?\d+)/m.exec(facts)?.[1]);
  return { header: facts, text: whole.slice(header.length), exitCode };
}

export function outputText(output: unknown): string {
  const { header, text } = partsOf(output);
  return (/^Process running[^\n]*\n/m.exec(header)?.[0] ?? '') + text;
}

function failedInScript(output: unknown, text: string): number[] {
  const printed = Array.isArray(output) ? output.map((block) => textIn([block])) : [text];
  return printed
    .filter((block) => block.includes('"exit_code"') && PRINTED_RESULT.test(block))
    .flatMap((block) => Array.from(block.matchAll(PRINTED_EXIT_CODE), ([, code]) => Number(code)));
}

function endOf({ header, text, isFailure }: Parts, tool: string): End {
  if (header === '' && REFUSAL.test(text)) return 'refused';
  if (header === '' && INTERRUPTION.test(text)) return 'interrupted';
  const isUnspawned = tool === 'spawn_agent' && !text.startsWith('{');
  return isFailure || isUnspawned || FAILURE.test(header || text) ? 'failed' : 'succeeded';
}

/** Codex's outputs have no error flag. Only the header counts, since a command may print the same words. */
export function outcomeOf(output: unknown, tool: string): Omit<Outcome, 'time'> & { process?: string } {
  const parts = partsOf(output);
  const { header, text, exitCode } = parts;
  const process = /^(?:Process|Script) running with ((?:session|cell) ID \S+)/m.exec(header)?.[1];
  const failed = header.startsWith('Script') ? failedInScript(output, text) : [];
  return {
    end: process ? 'continued' : exitCode === undefined ? endOf(parts, tool) : 'succeeded',
    exitCode: exitCode ?? failed[0],
    failedCommands: failed.length,
    spawned: tool === 'spawn_agent' ? /"agent_id": ?"([^"]+)"/.exec(text)?.[1] : undefined,
    process,
  };
}
