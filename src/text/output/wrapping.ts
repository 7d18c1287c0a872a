/** No more of a line of output is read. */
export const LONGEST_LINE = 300;

const TASK_PREFIX =
  /^(?:\[[a-z][\w:.-]{0,40}\]|[@\w/.-]{1,60}[ :](?:test|build|lint|type-?check|check)[\w:-]{0,20}:) +/;

/** A line without a task runner's name for the package or task that printed it. */
export const withoutTaskPrefix = (line: string): string => line.replace(TASK_PREFIX, '');

const RESULT_START = /\{\s{0,8}"(?:[^{}]{0,200}?")?output": ?"/g;
const ESCAPES: Record<string, string> = { n: '\n', r: '\n', t: '\t', u001b: '\x1b' };

/** A script may print a command's result as JSON. This gives back the lines that the command printed. */
export function unwrapped(text: string): string {
  if (!text.includes('output":') || !/^\s*[{[]/.test(text)) return text;
  return text
    .replace(RESULT_START, '\n')
    .replace(/\\(u001b|[^u])|"\s{0,8}\}/g, (_, escape = 'n') => ESCAPES[escape] ?? escape);
}
