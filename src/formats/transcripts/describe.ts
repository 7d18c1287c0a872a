import { diffLines } from 'diff';
import {
  code,
  content,
  errorSection,
  facts,
  folded,
  line,
  members,
  prose,
  section,
  type Block,
  type Description,
} from '../../model/document.ts';
import type { Entry } from '../../model/entry.ts';
import { callLead, inputSummary, modelLead } from '../../model/leads.ts';
import { counted } from '../../text/format.ts';
import { asNumber, asObject, asObjects, asText, isObject, type JsonObject } from '../../text/json.ts';
import { dotted, span } from '../../text/line.ts';
import { commandsIn, isFromTranscript } from './calls.ts';

const FOLDED_OUTPUT_LINES = 3;
const FOLDED_DIFF_LINES = 14;
const FOLDED_PROSE_LINES = 12;
const DIFF_TIMEOUT_MS = 100;

const COMPACTION = line([span('── context compacted here ──', 'warn')]);

/** All of an absolute path but its last three parts. */
const LONG_PATH = /(?<=^|, )(?:\/[^/\s]+)+(?=(?:\/[^/\s]+){3}(?:,|$))/g;

/** A remark belongs to the call after it, so a gap parts it from the one before. */
const spoken = (text: unknown): Block[] =>
  text ? [line([]), folded(content(text), FOLDED_PROSE_LINES)] : [];

const prefixed = (mark: string, text: string): string => text.replace(/\n$/, '').replace(/^/gm, mark);

function editDiff({ old_string, new_string }: JsonObject): string {
  const [before, after] = [`${asText(old_string)}\n`, `${asText(new_string)}\n`];
  const parts = diffLines(before, after, { timeout: DIFF_TIMEOUT_MS });
  if (!parts) return `${prefixed('-', before)}\n${prefixed('+', after)}`;
  return parts
    .map(({ added, removed, value }) => prefixed(added ? '+' : removed ? '-' : ' ', value))
    .join('\n');
}

/** The change that a call makes to a file, if it makes one. */
function diffOf(input: unknown): string {
  if (typeof input === 'string') return input.startsWith('*** Begin Patch') ? input : '';
  const fields = asObject(input);
  if ('new_string' in fields) return editDiff(fields);
  if ('edits' in fields) return asObjects(fields.edits).map(editDiff).join('\n@@\n');
  return 'file_path' in fields && 'content' in fields ? prefixed('+', asText(fields.content)) : '';
}

function callSummary(input: unknown): string {
  const patched =
    typeof input === 'string'
      ? Array.from(input.matchAll(/^\*\*\* (?:Add|Update|Delete) File: (.*)/gm), ([, path]) => path)
      : [];
  return commandsIn(input).join('; ') || patched.join(', ') || inputSummary(input);
}

function inputBlocks(input: unknown): Block[] {
  const diff = diffOf(input);
  if (diff) return section(callSummary(input) || 'Edit', code(diff, 'diff'));
  if (!isObject(input)) return section('Input', code(asText(input)));
  const { command: _, cmd: __, ...others } = input;
  return [
    ...section(
      'Command',
      commandsIn(input).flatMap((command) => code(command)),
    ),
    ...members(others, 'Input'),
  ];
}

function describeCall(entry: Entry, extra: JsonObject): Description {
  const output = code(asText(extra.output));
  return {
    lead: [
      ...callLead(entry),
      span(
        extra.failed_commands ? ` ${counted(Number(extra.failed_commands), 'command')} failed` : '',
        'warn',
      ),
    ],
    summary: extra.continues
      ? `(waits for) ${asText(extra.continues)}`
      : callSummary(extra.input).replace(LONG_PATH, '…'),
    preface: () => [...(extra.after_compaction ? [COMPACTION] : []), ...spoken(extra.remark)],
    story: () => {
      const diff = entry.error ? '' : diffOf(extra.input);
      return [diff ? folded(code(diff, 'diff'), FOLDED_DIFF_LINES) : folded(output, FOLDED_OUTPUT_LINES)];
    },
    detail: () => [
      ...section('The agent said', content(extra.remark)),
      ...section('Waits for', code(asText(extra.continues))),
      ...inputBlocks(extra.input),
      ...(output.length === 0
        ? errorSection(entry.error)
        : section('Output', output, entry.error ? 'bad' : undefined)),
      ...section(
        'Details',
        facts({
          session: extra.run_id,
          turn: extra.turn_id,
          subagent: extra.agent_id,
          transcript: extra.transcript,
        }),
      ),
    ],
  };
}

function describeTurn(entry: Entry, extra: JsonObject): Description {
  const [calls = 0, failures = 0] = [asNumber(extra.tool_call_count), asNumber(extra.failed_tool_call_count)];
  const work = dotted(
    calls > 0 && span(counted(calls, 'call'), 'dim'),
    failures > 0 && span(`${failures} failed`, 'warn'),
  );
  const cause = `(started by ${asText(extra.trigger) || 'something before this transcript'})`;
  const opening = entry.prompt ?? asText(extra.task);
  const answer = (): Block[] =>
    extra.ends_with_call ? [] : [...content(extra.remark), ...content(entry.response)];
  return {
    lead: [...(extra.agent_id ? [span('subagent ', 'warn')] : []), ...modelLead(entry)],
    summary: opening || `${cause} ${entry.response ?? ''}`,
    preface: () => (extra.after_compaction ? [COMPACTION] : []),
    story: () => [
      folded(
        opening
          ? content(`${entry.prompt ? 'Person' : 'Parent agent'}: ${opening}`, 'bold')
          : [prose(cause, 'dim')],
        FOLDED_PROSE_LINES,
      ),
    ],
    ending: () => [
      folded(
        [
          ...(answer().length > 0 ? [line([]), line([span('Answer', 'heading')])] : []),
          ...answer(),
          ...content(entry.error, 'bad'),
        ],
        FOLDED_PROSE_LINES * 2,
      ),
      ...(extra.ends_compacted ? [COMPACTION] : []),
    ],
    detail: () => [
      ...(calls > 0 ? [line(work)] : []),
      ...section(
        extra.task ? 'Task from the parent agent' : 'Prompt',
        opening ? content(opening) : [prose(cause, 'dim')],
      ),
      ...errorSection(entry.error),
      ...section(
        extra.ends_with_call ? 'Last remark (no answer yet)' : 'Answer',
        extra.ends_with_call ? content(entry.response) : answer(),
      ),
      ...section(
        'Details',
        facts({
          session: extra.run_id,
          folder: extra.cwd,
          subagent: extra.agent_id,
          transcript: extra.transcript,
        }),
      ),
    ],
  };
}

export function describeTranscriptEntry(entry: Entry): Description | undefined {
  if (!isFromTranscript(entry)) return undefined;
  return (entry.kind === 'tool_call' ? describeCall : describeTurn)(entry, asObject(entry.extra));
}
