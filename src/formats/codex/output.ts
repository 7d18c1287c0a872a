import { asNumber, asObject, asText } from '../../text/json.ts';
import { parseEmbedded } from '../../io/json/parse-record.ts';
import { textIn } from '../transcripts/content.ts';
import type { Outcome } from '../transcripts/conversation.ts';

const HEADER =
  /^(?:(?:Chunk ID|Wall time|Process (?:exited|running)|Original token count|Exit code|Total output lines|Script (?:completed|failed|running))[^\n]*\n)+Output:\n?/;
const FAILURE =
  /^(?:apply_patch verification failed|exec_command failed|write_stdin failed|aborted by user|Script failed)/;

/** Codex's outputs have no error flag. Only the header counts, since a command may print the same words. */
export function outcomeOf(output: unknown): Omit<Outcome, 'output'> & { output: string; process?: string } {
  const text = textIn(output, '');
  const wrapped = asObject(
    text.startsWith('{') && text.includes('"metadata"') ? parseEmbedded(text) : output,
  );
  if ('metadata' in wrapped || 'content' in wrapped) {
    return {
      output: asText(wrapped.output ?? wrapped.content),
      exitCode: asNumber(asObject(wrapped.metadata).exit_code),
      isFailure: wrapped.success === false,
    };
  }
  const header = HEADER.exec(text)?.[0] ?? '';
  const exitCode = /^(?:Process exited with code|Exit code:) (-?\d+)/m.exec(header)?.[1];
  const stillRunning = /^Process running[^\n]*\n/m.exec(header)?.[0] ?? '';
  return {
    output: stillRunning + text.slice(header.length),
    exitCode: asNumber(exitCode),
    isFailure: FAILURE.test(text),
    process: /session ID (\S+)/.exec(stillRunning)?.[1],
  };
}
