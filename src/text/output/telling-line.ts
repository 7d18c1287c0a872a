import { stripVTControlCharacters } from 'node:util';
import { clipped } from '../visible.ts';
import { failuresIn } from './failure-lines.ts';
import { LONGEST_LINE, unwrapped, withoutTaskPrefix } from './wrapping.ts';

const READ_AT_EACH_END = 20_000;
/** So few lines are a message, whatever their words. */
const MESSAGE_LINES = 3;

const WRAPPING = /<\/?(?:tool_use_error|error)>|^(?:Error: )?Exit code -?\d+/g;
/** Passing tests, warnings, echoed commands, search hits and source code speak of errors without being one. */
const BESIDE_THE_POINT =
  /^(?:\(pass\)|[✓✔√]|ok |=== RUN|--- PASS|[$>] |warn(?:ing)?\b|\d+(?:\t|→| \|)|[\w./-]+[:-]\d+[:-](?! \S|\d+(?::| - ))|\/[/*]|\* |`|at )| PASSED\b|(?:[;{]|\w,|->)$/i;
const ONLY_A_TALLY =
  /^(?:error: (?:script "|found \d)|found \d+ errors?|\d+ errors?\b|npm (?:error|ERR!) code)/i;

/** From the line that says most to the one that says least. */
const TELLING = [
  /^(?:--- FAIL: |\(fail\) |FAILED \S|not ok \d|\d+\) test |test \S+ \.\.\. FAILED)/,
  /^(?:\*\* \(\w[\w.]*\)|(?:[\w.]*\.)?(?:[A-Z]\w*)?(?:Error|Exception)(?: \[\w+\])?: |panic: |CONFLICT \()/,
  /^(?:[\w-]+: |npm )?(?:error|fatal)\b(?: ?\[[\w-]+\])?:? \S|[\d)]:? +(?:- )?(?:fatal )?error\b|^\S+\.go:\d+:\d+: |^\S+:\d+:\d+: [A-Z]+\d+ /i,
  /^"(?:error|message)": ?"|^[✘✖×❌]|\[ERROR\]|^(?:\(eval\)|(?:\/[\w/]+\/)?(?:ba|z)?sh):|mods\/funs, found \d/i,
  /\b(?:no such file|not found|denied|not permitted|timed out|timeout waiting|cannot|can't|could not|unable to|unrecognized|unknown (?:\w+ )?(?:flag|command|option|field))\b/i,
  /\b(?:error|fail(?:ed|ure|s)?|fatal|invalid|refus\w+|reject\w+|ignored by|no tests)\b/i,
];

/** The line of a failure's text that best says why, or nothing if it is a long text that speaks of no failure. */
export function tellingLine(whole: string): string {
  const text = unwrapped(whole);
  const ends =
    text.length > 2 * READ_AT_EACH_END
      ? `${text.slice(0, text.lastIndexOf('\n', READ_AT_EACH_END) + 1)}${text.slice(text.indexOf('\n', text.length - READ_AT_EACH_END) + 1)}`
      : text;
  const lines = (ends.includes('\x1b') ? stripVTControlCharacters(ends) : ends)
    .replace(WRAPPING, '')
    .split(/[\r\n]+/)
    .map((line) => withoutTaskPrefix(clipped(line.trim(), LONGEST_LINE)))
    .filter(Boolean);
  if (lines.length < 2) return lines[0] ?? '';
  const candidates = lines.filter((line) => !BESIDE_THE_POINT.test(line) && !ONLY_A_TALLY.test(line));
  for (const pattern of TELLING) {
    const line = candidates.find((candidate) => pattern.test(candidate));
    if (line) return line;
  }
  const [verdict] = failuresIn(lines.join('\n'));
  return (
    verdict?.line ??
    lines.find((line) => ONLY_A_TALLY.test(line)) ??
    (lines.length > MESSAGE_LINES ? '' : lines[0]!)
  );
}
