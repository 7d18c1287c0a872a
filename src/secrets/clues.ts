// One pass over a text tells which of some hundred words it holds. A pattern of them all is several times slower
// to run, and takes longer to compile than the first screen takes to draw.

/** A hash of the last three characters, whatever their case. */
const TRIGRAMS = 1 << 15;
const shifted = (trigram: number, code: number): number => ((trigram << 5) ^ (code | 32)) & (TRIGRAMS - 1);

const trigramAt = (text: string, at: number): number =>
  shifted(shifted(shifted(0, text.charCodeAt(at)), text.charCodeAt(at + 1)), text.charCodeAt(at + 2));

/** The hot loop is kept small and apart, so that it is compiled soon and cheaply. */
function nextCandidate(text: string, from: number, bucketOf: Uint16Array): number {
  let trigram = 0;
  for (let at = from; at < text.length; at++) {
    trigram = ((trigram << 5) ^ (text.charCodeAt(at) | 32)) & (TRIGRAMS - 1);
    if (bucketOf[trigram] !== 0 && at >= from + 2) return at - 2;
  }
  return -1;
}

/** A clue's small letters stand for either case. */
function standsAt(text: string, at: number, clue: string): boolean {
  for (let offset = 0; offset < clue.length; offset++) {
    const wanted = clue.charCodeAt(offset);
    const code = text.charCodeAt(at + offset);
    if (code !== wanted && !(code >= 65 && code <= 90 && code + 32 === wanted)) return false;
  }
  return true;
}

/** A clue of two characters is filed under each third that can follow it in a secret. */
function trigramsOf(clue: string): number[] {
  const starts =
    clue.length > 2
      ? [clue]
      : Array.from('abcdefghijklmnopqrstuvwxyz0123456789_-.~', (third) => clue + third);
  return starts.map((start) => trigramAt(start, 0));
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
    for (let at = nextCandidate(text, 0, bucketOf); at >= 0; at = nextCandidate(text, at + 1, bucketOf))
      for (const { clue, rank } of buckets[bucketOf[trigramAt(text, at)]!]!)
        if (standsAt(text, at, clue) && !found.includes(rank)) found.push(rank);
    if (found.length > 1) found.sort((left, right) => left - right);
    return found.map((rank) => owners[rank]!);
  };
}
