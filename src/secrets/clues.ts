// One pass over a text tells which of some hundred words it holds. A pattern of them all is several times slower
// to run, and takes longer to compile than the first screen takes to draw.

/** Three characters, five bits of each, which also folds their case. */
const TRIGRAMS = 1 << 15;
const shifted = (trigram: number, code: number): number => ((trigram << 5) | (code & 31)) & (TRIGRAMS - 1);

/** A clue's small letters stand for either case. */
function standsAt(text: string, at: number, clue: string): boolean {
  for (let offset = 0; offset < clue.length; offset++) {
    const wanted = clue.charCodeAt(offset);
    const code = text.charCodeAt(at + offset);
    if (code !== wanted && !(code >= 65 && code <= 90 && code + 32 === wanted)) return false;
  }
  return true;
}

/** A clue of two characters may be followed by any third. */
function trigramsOf(clue: string): number[] {
  const start = shifted(shifted(0, clue.charCodeAt(0)), clue.charCodeAt(1));
  if (clue.length > 2) return [shifted(start, clue.charCodeAt(2))];
  return Array.from({ length: 32 }, (_, code) => shifted(start, code));
}

/** Makes a function that gives those owners, in their order, of which a text holds a clue. */
export function clueScanner<Owner extends { clues: readonly string[] }>(
  owners: readonly Owner[],
): (text: string) => readonly Owner[] {
  const buckets: { clue: string; rank: number }[][] = [[]];
  const bucketOf = new Uint16Array(TRIGRAMS);
  for (const [rank, owner] of owners.entries())
    for (const clue of owner.clues)
      for (const trigram of trigramsOf(clue)) {
        bucketOf[trigram] ||= buckets.push([]) - 1;
        buckets[bucketOf[trigram]!]!.push({ clue, rank });
      }
  return (text) => {
    const found: number[] = [];
    for (let at = 0, trigram = 0; at < text.length; at++) {
      trigram = shifted(trigram, text.charCodeAt(at));
      const bucket = bucketOf[trigram]!;
      if (bucket === 0) continue;
      for (const { clue, rank } of buckets[bucket]!)
        if (!found.includes(rank) && standsAt(text, at - 2, clue)) found.push(rank);
    }
    return found.length === 0
      ? []
      : found.toSorted((left, right) => left - right).map((rank) => owners[rank]!);
  };
}
