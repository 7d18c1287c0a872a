import { PassThrough } from 'node:stream';
import { withMouseAsText } from './mouse.ts';

const UNFINISHED = /\x1b\[<?[\d;]*$/;
/** What is left of a key or of a paste's bracket, once its Esc has gone ahead alone. */
const HEADLESS = /^(?:\[<|\[[\d;]+(?:[A-Za-z~]|$)|[[O][A-DHF])/;
const LONGEST_DELAY_MS = 1000;

/** The terminal's answer about its background, and as much of one as may have come. */
const ANSWER = /\x1b\]11;([\w:/]*)(?:\x07|\x1b\\)/g;
const UNFINISHED_ANSWER = /\x1b\](?:1|11|11;[\w:/]{0,30}\x1b?)?$/;
const ANSWER_DUE_MS = 3000;

/**
 * The keyboard as Ink reads it. A slow link can split an escape sequence, and Ink would give up on it after
 * 20 ms and pass its digits on as keys, which here are verdicts. So the pieces are joined first.
 * The terminal's answer about its background comes the same way, and is taken out.
 */
export function wholeSequences(
  keyboard: NodeJS.ReadStream,
  onBackground: (colour: string) => void,
): NodeJS.ReadStream {
  const joined = new PassThrough();
  let tail = '';
  let tailAt = 0;
  let answerDueAt = performance.now() + ANSWER_DUE_MS;
  const continues = (chunk: string): boolean => {
    const [now, whole] = [performance.now(), tail + chunk];
    // However late the rest of an answer is, it is no keys. Only `]` after Esc may well be one.
    if (whole.search(ANSWER) === 0 || whole.search(UNFINISHED_ANSWER) === 0)
      return chunk !== ']' || now < answerDueAt;
    if (tail.startsWith('\x1b]')) return false;
    return now - tailAt < LONGEST_DELAY_MS && (tail !== '\x1b' || HEADLESS.test(chunk));
  };
  keyboard.setEncoding('utf8').on('data', (chunk: string) => {
    const text = ((continues(chunk) ? tail : '') + chunk).replace(ANSWER, (_, colour: string) => {
      answerDueAt = 0;
      onBackground(colour);
      return '';
    });
    const held = (UNFINISHED.exec(text) ?? UNFINISHED_ANSWER.exec(text))?.[0] ?? '';
    // A lone Esc is a key too, so it cannot be held back.
    [tail, tailAt] = [held || (text.endsWith('\x1b') ? '\x1b' : ''), performance.now()];
    if (text.length > held.length) joined.write(withMouseAsText(text.slice(0, text.length - held.length)));
  });
  // The device sets the terminal's modes itself.
  const ignore = (): void => {};
  return Object.assign(joined, {
    isTTY: true,
    setRawMode: ignore,
    ref: ignore,
    unref: ignore,
  }) as unknown as NodeJS.ReadStream;
}
