import { asNumber, asObject, asText } from '../../text/json.ts';
import type { End } from '../transcripts/calls.ts';
import type { Fate } from '../transcripts/format.ts';
import type { Line } from './line.ts';
import { blocksOf, wordsOf, type Words } from './words.ts';

/** How a person or a rule says no. The call never ran. */
const REFUSAL = new RegExp(
  [
    "The user doesn't want to (?:proceed|take this action)",
    'User rejected ',
    "Claude requested permissions to .*, but you haven't granted",
    'Permission (?:to use|for this) [^]{0,2000}?(?:denied|rejected)',
    'This (?:Bash )?command (?:contains multiple operations.*)?requires? approval',
    '.{0,300} was blocked\\. For security',
    '(?:Hook )?PreToolUse:\\S+ (?:hook (?:blocking )?error|denied)',
    '<tool_use_error>Blocked: ',
  ]
    .map((start) => `^${start}`)
    .join('|'),
);

const IN_BACKGROUND = /^Command .{0,120}?background(?:ed by user)? (?:with |\()ID: (\w+)/;

function endOf(error: string, { record }: Line): End {
  if (error.startsWith('[Request interrupted')) return 'interrupted';
  if (error.startsWith('Exit code ')) return 'failed';
  return record.toolDenialKind || REFUSAL.test(error) ? 'refused' : 'failed';
}

function addResult(line: Line, part: number): void {
  const { record, quote, moment, conversation } = line;
  const { tool_use_id, is_error } = asObject(blocksOf(record)[part]);
  const output = quote('output', part);
  const end = is_error === true ? endOf(output.value, line) : 'succeeded';
  conversation.processes.answer(asText(tool_use_id), IN_BACKGROUND.exec(output.value)?.[1]);
  conversation.calls.answer(asText(tool_use_id), {
    time: moment.time,
    end,
    output,
    exitCode: end === 'failed' ? asNumber(/^Exit code (\d+)/.exec(output.value)?.[1]) : undefined,
    spawned: asText(asObject(record.toolUseResult).agentId),
  });
}

/** The subagent whose end a notification reports. Those of commands and monitors have no result. */
const reporterOf = (text: string): string | undefined =>
  text.includes('<result>') ? /<task-id>([^<]+)</.exec(text)?.[1] : undefined;

function addBlock(
  { record, quote, moment, conversation }: Line,
  { voice, text }: Words,
  part: number,
): boolean {
  const words = quote('words', part);
  // In the middle of a turn an injected line only steers it, as a hook's feedback always does.
  const cue = (trigger: string): void => {
    if (record.type === 'user' && (conversation.hasAnswered || conversation.turnCount === 0))
      conversation.interpose(trigger, moment.time);
  };
  switch (voice) {
    case 'interruption':
      conversation.interrupt();
      return true;
    case 'slash':
      if (record.type !== 'user') return conversation.note('command', words);
      conversation.propose('command', words, moment.time);
      return true;
    case 'shell':
      cue("the person's own command");
      return conversation.note('command', words);
    case 'shell-output':
    case 'printed':
      return conversation.note('output', words);
    case 'notification':
      cue('a notification');
      return conversation.note(reporterOf(text) ? 'report' : 'notification', words, reporterOf(text));
    case 'injected':
      cue(record.scheduledTaskId ? 'a scheduled task' : 'a notification');
      return conversation.note('notification', words);
    case 'wake':
      conversation.wake(moment, `a ${/[\w-]+/.exec(text)![0].replaceAll('-', ' ')}`);
      return conversation.note(/^<[\w-]+-hook/.test(text) ? 'hook' : 'notification', words);
    case 'hook':
    case 'summary':
      return conversation.note(voice, words);
    case 'wrapped':
    case 'meta':
      return conversation.note('context', words);
    default:
      return false;
  }
}

/** Whatever stands in a person's place. `onTyped` takes what they typed themselves. */
export function addWords(line: Line, onTyped: () => void): Fate {
  const blocks = [...wordsOf(line.record).entries()];
  const isTyped = blocks.some(([, { voice }]) => voice === 'typed');
  const add = (areWrapped: boolean): boolean[] =>
    blocks
      .filter(([, { voice }]) => (voice === 'wrapped' || (isTyped && voice === 'wake')) === areWrapped)
      .map(([part, words]) => addBlock(line, areWrapped ? { ...words, voice: 'wrapped' } : words, part));
  const added = add(false);
  if (isTyped) onTyped();
  return [...added, ...add(true), isTyped].includes(true) ? 'read' : 'left_out';
}

export const holdsResults = ({ record }: Line): boolean =>
  blocksOf(record).some((block) => asObject(block).type === 'tool_result');

/** Results, and whatever a person typed beside them. */
export function addResults(line: Line): Fate {
  const blocks = blocksOf(line.record);
  for (const [part, block] of blocks.entries())
    if (asObject(block).type === 'tool_result') addResult(line, part);
  if (blocks.length > 1) addWords(line, () => line.conversation.note('prompt', line.quote('typed')));
  return 'read';
}
