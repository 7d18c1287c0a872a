import { stripVTControlCharacters } from 'node:util';

const READ_AT_EACH_END = 20_000;
const LONGEST_LINE = 300;

/** A task runner's name for the package or task that printed a line. */
const TASK_PREFIX = /^(?:\[[\w:.-]{1,40}\]|@?[\w/-]{1,60}[ :](?:build|test|lint|typecheck):) +(?=\S)/;
const WRAPPING = /<\/?(?:tool_use_error|error)>|^(?:Error: )?Exit code -?\d+/g;
/** Passing tests, warnings, echoed commands and quoted source speak of errors without being one. */
const BESIDE_THE_POINT =
  /^(?:\(pass\)|[✓✔√]|ok |=== RUN|--- PASS|[$>] |warn(?:ing)?\b|\d+(?:\t|→| \|)|[\w./-]+[:-]\d+[:-](?:\s\s|\t|[a-z/])|\/\/|at )| PASSED\b|[;{]$/i;

/** From the line that says most to the one that says least. */
const TELLING = [
  /^(?:--- FAIL: |\(fail\) |FAILED \S|not ok \d|\d+\) test |test \S+ \.\.\. FAILED)/,
  /^(?:\*\* \(\w[\w.]*\)|(?:[\w.]*\.)?[A-Z]\w*(?:Error|Exception)(?: \[\w+\])?: |panic: |CONFLICT \()/,
  /^(?:[\w-]+: |npm )?(?:error|fatal)\b(?:\[\w+\]| \[\w+\])?:? \S|[\d)]:? (?:- )?(?:fatal )?error\b|^\S+\.go:\d+:\d+: /i,
  /^"(?:error|message)": ?"|^[✘✖×❌]|\[ERROR\]|^(?:\(eval\)|(?:\/[\w/]+\/)?(?:ba|z)?sh):/i,
  /\b(?:no such file|not found|denied|not permitted|timed out|timeout waiting|cannot|can't|could not|unable to|unrecognized|unknown (?:\w+ )?(?:flag|command|option|field))\b/i,
  /\b(?:error|fail(?:ed|ure|s)?|fatal|invalid|refus\w+|reject\w+)\b/i,
];

/** The line of a failure's text that best says why; if none speaks of failing, the first of a few or the last of many. */
export function tellingLine(text: string): string {
  const ends =
    text.length > 2 * READ_AT_EACH_END
      ? `${text.slice(0, READ_AT_EACH_END)}\n${text.slice(-READ_AT_EACH_END)}`
      : text;
  const lines = stripVTControlCharacters(ends)
    .replace(WRAPPING, '')
    .split(/[\r\n]+/)
    .map((line) => line.trim().slice(0, LONGEST_LINE).replace(TASK_PREFIX, ''))
    .filter(Boolean);
  if (lines.length < 2) return lines[0] ?? '';
  const candidates = lines.filter((line) => !BESIDE_THE_POINT.test(line));
  for (const pattern of TELLING) {
    const line = candidates.find((candidate) => pattern.test(candidate));
    if (line) return line;
  }
  return lines.at(lines.length > 6 ? -1 : 0)!;
}
