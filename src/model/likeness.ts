const GAP = '…';
const LONGEST_TEXT = 400;

/** Scripts that are written without spaces. */
const UNSPACED = String.raw`\u0e00-\u0e7f\u3000-\u9fff\uff00-\uffef`;
const LETTER = String.raw`[^\s,;()[\]{}"\x60“”.:!?${UNSPACED}]`;
const WORD = String.raw`\.{0,2}${LETTER}+(?:[.:!?]+${LETTER}+)*`;
/** Quotation marks hold a name, except in JSON's keys and in its members that say what went wrong. */
const QUOTED = String.raw`(?<![\w.]|"(?:[Ee]rror|message|type|code|reason)": ?)(?:'[^'\n]{1,120}'|\x60[^\x60\n]{1,120}\x60|“[^”\n]{1,120}”|"[^"\n]{1,120}"(?!:["{[\d]|: ["{[\d]))(?!\w)`;
const PIECE = new RegExp(`${QUOTED}|${WORD}|[${UNSPACED}]+`, 'g');

/** Where a message has a name that looks like any other word. */
const NAME = new RegExp(
  [
    /(?<=^(?:\(fail\)|FAILED|--- FAIL:|not ok|\d{1,4}\) test) ).+/,
    /(?<=(?:not found|[Nn]o such file or directory|[Nn]o such tool available|waiting for|[Uu]nknown \w{1,12}): |claimed by |current branch )[^\s:]+/,
    /(?<=: )[^\s:]+(?=: (?:No such file|(?:command )?not found|Permission denied))/,
    /(?<=\b(?:of|by|to|for|from|in|into|with|see|branch|issue) )(?:\w+-\w+|[A-Z][a-z]+)(?![\w./-])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
/** HTTP's failures, and the exit codes of a timeout, a missing program and a kill, are causes and not amounts. */
const STATUS =
  /(?<=(?:HTTP(?:\/[\d.]{1,3})?|[Ss]tatus|[Cc]ode|[Ee]rror)"?:? ?)(?:[45]\d\d|12[467]|13[079]|143)\b(?![./-]\w)/g;

const VARIES =
  /^['"`“…-]|[\d/\\_@]|\w\.\w|[a-z][A-Z]|-.*-|^(?:[a-f]{7,}|[AP]M|UTC|GMT|ms|min|(?:second|minute|hour|day)s?)$|^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)(?:day|sday|nesday|rsday|urday|uary|ruary|ch|il|e|y|ust|tember|ober|ember)?$/;
const NAMES_A_CAUSE =
  /^(?:[\w.]*(?:Error|Exception)|ERR_\w+|(?:TS|CS|E)\d{3,4}|(?=[a-z]+_)[a-z_]*(?:error|fail|exceeded|denied|invalid|timeout|limit|not_|missing|unavailable)[a-z_]*)$/i;

/** A key that texts share when they differ only in numbers, paths, hashes, ids, times and names. */
export function likenessOf(text: string): string {
  const start = text.slice(0, LONGEST_TEXT);
  const pieces = start.replace(NAME, GAP).match(PIECE) ?? [];
  let key = start.match(STATUS)?.join() ?? '';
  let followsGap = false;
  for (const piece of pieces) {
    const isCode = pieces.length === 1 && /^[a-z_]+$/i.test(piece) && piece.includes('_');
    const isGap = VARIES.test(piece) && !isCode && !NAMES_A_CAUSE.test(piece);
    if (isGap) key += followsGap ? '' : ` ${GAP}`;
    // One error is like two errors.
    else key += ` ${(followsGap && piece.endsWith('s') ? piece.slice(0, -1) : piece).toLowerCase()}`;
    followsGap = isGap;
  }
  return key;
}

/** What alike texts share, with a gap wherever they differ. */
export function sharedPart(texts: readonly string[]): string {
  const [first = '', ...others] = new Set(texts);
  if (others.length === 0) return first;
  const folded = (piece: string): string => piece.toLowerCase().replace(/s$/, '');
  const shared = new Set(first.match(PIECE)?.map(folded));
  for (const text of others) {
    const held = new Set(text.match(PIECE)?.map(folded));
    for (const piece of shared) if (!held.has(piece)) shared.delete(piece);
  }
  return first
    .replace(PIECE, (piece) => (shared.has(folded(piece)) ? piece : GAP))
    .replace(/…(?:[\s,]+…)+/g, GAP);
}
