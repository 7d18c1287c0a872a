import { spelling, stepAt, viewOf, windowsOf, type Bodies } from '../index/bodies.ts';
import type { Job } from '../io/job-pool.ts';
import { someText } from '../model/step-text.ts';
import { toJson } from '../text/exact-json.ts';
import { escapeRegExp } from '../text/visible.ts';
import { clauseFor, type Clause } from './patterns.ts';
import { searchBodies } from './search.ts';
import { finderFor, type ByteFinder } from './byte-finder.ts';
import { COLON, followsBackslash, LETTER_U, QUOTE } from '../text/bytes.ts';

/** Picks out the words of a log that could be a word's near spellings, so that no whole vocabulary is ever built. */
export interface SpellingProbe {
  /** The word itself. */
  exact: Clause;
  /** The word's two ends, in the cases that people write. Any one typo leaves one of them whole. */
  ends: string[];
  /** Words that are worth giving to Fuse. */
  worthRanking: RegExp;
  oneTypo: RegExp;
  letters: number;
}

export interface Candidates {
  words: string[];
  occurs: boolean;
}

/** A word of this length may have two typos and still be recognised. */
const LONG_WORD = 7;
const MOST_TYPOS = 2;
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const IS_WORD_BYTE = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte >= 0x80 || /[a-z\d]/i.test(String.fromCharCode(byte))),
);

export const isSpellable = (word: string): boolean => /^(?=.*\p{L})[\p{L}\p{M}\p{N}]{3,32}$/u.test(word);

export function probeFor(word: string): SpellingProbe {
  const letters = Array.from(word.toLowerCase(), escapeRegExp);
  const edit = (at: number, removed: number, ...added: string[]): string =>
    letters.toSpliced(at, removed, ...added).join('');
  const edits = letters.flatMap((letter, at) => [
    edit(at, 1, '.?'),
    edit(at, 0, '.'),
    edit(at, 2, letters[at + 1] ?? '.', letter),
  ]);
  const oneTypo = new RegExp(`^(?:${[...edits, edit(letters.length, 0, '.')].join('|')})$`, 'u');
  const kept = Math.max(2, Math.floor((letters.length - 1) / 2));
  const ends = [letters.slice(0, kept), letters.slice(-kept)].map((end) => end.join(''));
  const cased = ends
    .filter((end) => /[^\0-\x7f]/.test(end))
    .flatMap((end) => [end.toUpperCase(), end.replace(/^./u, (first) => first.toUpperCase())]);
  const anyOfLength = new RegExp(`^.{${letters.length - MOST_TYPOS},${letters.length + MOST_TYPOS}}$`, 'u');
  return {
    exact: clauseFor('any', [word]),
    ends: [...new Set([...ends, ...cased])],
    worthRanking: letters.length < LONG_WORD ? oneTypo : anyOfLength,
    oneTypo,
    letters: letters.length,
  };
}

export function wordsIn(text: string, probe: SpellingProbe): string[] {
  return (text.toLowerCase().match(WORD) ?? []).filter((word) => probe.worthRanking.test(word));
}

/** Decodes each distinct run of letters around a hit in some JSON. Keys and escapes are not words. */
function collectRuns(json: Buffer, finder: ByteFinder, leastBytes: number, runs: Map<number, string>): void {
  const view = viewOf(json);
  for (let start = 0, end = 0; (start = finder.find(view, end, json.length)) < json.length;) {
    while (start > 0 && IS_WORD_BYTE[json[start - 1]!] === 1) start--;
    if (followsBackslash(json, start)) start += json[start] === LETTER_U ? 5 : 1;
    let hash = 0;
    for (end = start; end < json.length && IS_WORD_BYTE[json[end]!] === 1; end++) {
      hash = Math.imul(hash ^ json[end]!, 0x01000193) ^ (hash >>> 15);
    }
    if (end - start < leastBytes || (json[end] === QUOTE && json[end + 1] === COLON)) continue;
    if (!runs.has(hash >> 1)) runs.set(hash >> 1, json.toString('utf8', start, end));
  }
}

function collect({ bodies, probe }: { bodies: Bodies; probe: SpellingProbe }): Candidates {
  const finder = finderFor(probe.ends);
  const runs = new Map<number, string>();
  for (const window of windowsOf(bodies)) {
    collectRuns(window.bytes, finder, probe.letters - MOST_TYPOS, runs);
    let decoded = '';
    for (let at = window.from; at < window.to; at++) {
      if (!spelling.needsParsing(bodies.flags[at]!)) continue;
      someText(stepAt(bodies, window, at), 'any', (text) => (decoded += ` ${text}`) === '');
    }
    collectRuns(Buffer.from(toJson(decoded)), finder, probe.letters - MOST_TYPOS, runs);
  }
  const text = [...runs.values()].join(' ');
  const granted = new Uint32Array(bodies.records.length);
  const occurs =
    probe.exact.text.test(text) &&
    searchBodies
      .run({ bodies, plan: { clauses: [probe.exact], required: 1, trees: [] }, granted })
      .matches.includes(1);
  return { words: wordsIn(text, probe), occurs };
}

export const collectCandidates: Job<{ bodies: Bodies; probe: SpellingProbe }, Candidates> = {
  name: 'collect',
  run: collect,
};
