import { isFailed, type Step } from './step.ts';
import { asProse } from '../text/json.ts';
import { tellingLine } from '../text/telling-line.ts';

const GAP = '…';
const LONGEST_TEXT = 400;

/** The line that best says why a step failed, or nothing if it did not. */
export function errorTextOf(step: Step): string {
  if (!isFailed(step)) return '';
  const { body, error = '', exitCode } = step;
  const output = body.type === 'tool-call' ? asProse(body.output) : '';
  // An error that only repeats a line of the output need not be its most telling one.
  const isOwn = error !== '' && error !== 'failed' && !output.includes(error);
  return (
    tellingLine(isOwn ? error : output) || (exitCode ? `exit code ${exitCode} and no message` : 'failed')
  );
}

const QUOTED = /(?<![\p{L}\p{N}])(?:'[^'\n]{1,120}'|"[^"\n]{1,120}"|`[^`\n]{1,120}`)(?![\p{L}\p{N}])/u;
const WORD = /[^\s,;()[\]{}"`]+/u;
const PIECE = new RegExp(`${QUOTED.source}|${WORD.source}`, 'gu');
const VARIES = /^['"`-]|[\d/\\_@]|\w\.\w|[a-z][A-Z]|-.*-/;
const CAUSE = /^(?:[\w.]*(?:Error|Exception)|ERR_\w+|(?:TS|CS|E)\d{3,4}):?$/;

/** A key that texts share when they differ only in numbers, paths, hashes, ids, times and names. */
export function likenessOf(text: string): string {
  return (text.slice(0, LONGEST_TEXT).match(PIECE) ?? [])
    .map((piece) => (VARIES.test(piece) && !CAUSE.test(piece) ? GAP : piece.toLowerCase()))
    .filter((piece, at, all) => piece !== GAP || all[at - 1] !== GAP)
    .join(' ');
}

/** What alike texts share, with a gap wherever they differ. */
export function sharedPart(texts: readonly string[]): string {
  const [first = '', ...others] = new Set(texts);
  if (others.length === 0) return first;
  const pieces = others.map((text) => new Set(text.match(PIECE)));
  return first
    .replace(PIECE, (piece) => (pieces.every((held) => held.has(piece)) ? piece : GAP))
    .replace(/…(?:[\s,]+…)+/g, GAP);
}
