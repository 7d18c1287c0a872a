import { posix } from 'node:path';
import { holdsLine } from '../../io/git/files.ts';
import { groupBy } from '../../model/collections.ts';
import { endsWithPath, pathWithin } from '../../formats/writes/paths.ts';
import type { BareText } from './bare-text.ts';
import { isBefore, pacer, type History, type Revision } from './history.ts';
import type { Passage } from './passages.ts';
import { LONG, placementsOf, TELLING, type Placement } from './placing.ts';
import type { Checkout } from './target.ts';

/** That an edit wrote a line. */
export interface Claim extends Omit<Placement, 'lines'> {
  revision: Revision;
  passage: Passage;
  line: number;
  lineInHunk: number;
  /** It wrote the line in another file, which has since been renamed or has given it up. */
  isMoved: boolean;
}

/** Bare characters in a row that show a text to have come from a file of another name. */
const MOVED_LENGTH = 80;
/** Deleting a file leaves no text to compare, so only its time ties it to a commit. */
const DELETION_MS = 24 * 3_600_000;

/** The path from the root of the checkout that it was made in, as far as that is known. */
export const projectPathOf = ({ effect, path }: Revision, checkout: Checkout): string | undefined =>
  pathWithin(checkout.cwd, path) ?? pathWithin(effect.folder, path);

/** A line with some of the text written before it, and with some of that after it. Alone, it may be a common one. */
function settingsOf(
  { lines, joined, starts }: BareText,
  line: number,
  written: Placement['lines'],
): string[] {
  const reach = (step: number): number => {
    let [at, size] = [line, 0];
    while (size < TELLING && (written.has(at + step) || lines[at + step] === ''))
      size += lines[(at += step)]!.length;
    return Math.min(size, TELLING);
  };
  const [start, end] = [starts[line]!, starts[line + 1]!];
  const settings = [joined.slice(start - reach(-1), end), joined.slice(start, end + reach(1))];
  const wider = settings.filter((text) => text.length > end - start);
  return wider.length > 0 ? wider : [lines[line]!];
}

function claimsOf(history: History, passage: Passage, revision: Revision, isMoved: boolean): Claim[] {
  const { text, commit, isRemoval } = passage;
  const hunk = history.bared(revision);
  const placements = placementsOf(
    passage,
    isRemoval ? { ...hunk, before: hunk.after, after: hunk.before } : hunk,
  );
  const sought = new Set(placements.length > 0 ? passage.sought : []);
  const isOwn = (setting: string): boolean =>
    !history.onlyMoved(revision.effect.session, setting, commit?.committedAt, isRemoval ? -1 : 1);
  return placements
    .filter(
      ({ length }) =>
        !isMoved || length >= MOVED_LENGTH || (length >= TELLING && length === text.joined.length),
    )
    .flatMap(({ lines, length, share }) =>
      [...lines]
        .filter(([line]) => sought.has(line) && settingsOf(text, line, lines).every(isOwn))
        .map(([line, lineInHunk]) => ({ revision, passage, line, lineInHunk, length, share, isMoved })),
    );
}

function deletionClaims(passage: Passage, revision: Revision): Claim[] {
  const { effect, hunk } = revision;
  const isDeleted = passage.isRemoval && passage.added.size === passage.text.lines.filter(Boolean).length;
  if (
    !isDeleted ||
    hunk.before !== undefined ||
    hunk.after !== '' ||
    !(effect.at! > passage.commit!.authoredAt - DELETION_MS)
  )
    return [];
  return passage.sought.map((line) => ({
    revision,
    passage,
    line,
    lineInHunk: 0,
    length: LONG,
    share: 1,
    isMoved: false,
  }));
}

/** Leaves out the claims of edits to another file of the project that still holds their text. */
async function withoutTwins(checkout: Checkout, passage: Passage, claims: Claim[]): Promise<Claim[]> {
  const kept: Claim[] = [];
  const source = claims.length > 0 ? passage.source.split('\n') : [];
  for (const [path, group] of groupBy(claims, ({ revision }) => projectPathOf(revision, checkout))) {
    const longest = group
      .map(({ line }) => source[line]!.trim())
      .reduce((most, line) => (line.length > most.length ? line : most));
    const isOther = path !== undefined && path !== passage.path;
    if (!isOther || (checkout.hasGit && !(await holdsLine(checkout, path, longest, passage.commit?.hash))))
      kept.push(...group);
  }
  return kept;
}

/** Of several edits that wrote a line alike, the one whose line it is. They come oldest first. */
function likeliest(claims: readonly Claim[], makers: ReadonlySet<string>): Claim {
  // Writing a whole file repeats what was in it.
  const isRepeat = (claim: Claim, at: number): boolean =>
    claim.revision.hunk.before === undefined &&
    claims
      .slice(0, at)
      .some(
        ({ share, revision }) => share >= 0.8 || revision.effect.session === claim.revision.effect.session,
      );
  const score = ({ revision: { effect }, passage, length }: Claim): number =>
    4 * Number(isBefore(effect, passage.commit?.authoredAt)) +
    2 * Number(makers.has(effect.session)) +
    Number(length >= LONG);
  return claims
    .filter((claim, at) => !isRepeat(claim, at))
    .reduce((best, claim) => (score(claim) >= score(best) ? claim : best));
}

/** The edit that wrote each sought line, where one did. */
export async function claimsOn(history: History, checkout: Checkout, passage: Passage): Promise<Claim[]> {
  const { path, commit, text, sought } = passage;
  const [pace, makers] = [pacer(), commit ? history.makersOf(commit) : new Set<string>()];
  const earlier = history.revisions.filter(({ effect }) => isBefore(effect, commit?.committedAt));
  const isSameFile = (revision: Revision): boolean => endsWithPath(revision.path, path);
  const claimsAmong = async (revisions: readonly Revision[]): Promise<Map<number, Claim[]>> => {
    const claims: Claim[][] = [];
    for (const revision of revisions) {
      const deleted = deletionClaims(passage, revision);
      claims.push(deleted.length > 0 ? deleted : claimsOf(history, passage, revision, !isSameFile(revision)));
      await pace();
    }
    const kept = new Set(await withoutTwins(checkout, passage, claims.flat()));
    return groupBy(
      claims.flat().filter((claim) => kept.has(claim)),
      ({ line }) => line,
    );
  };
  const own = await claimsAmong(earlier.filter(isSameFile));
  const rest = sought.filter((line) => !own.has(line));
  const clues = [...new Set(rest.map((line) => text.lines[line]!))]
    .toSorted((left, right) => right.length - left.length)
    .slice(0, 5)
    .filter(Boolean);
  const mayBeFormerHome = (revision: Revision): boolean =>
    !isSameFile(revision) &&
    (projectPathOf(revision, checkout) === undefined
      ? posix.basename(revision.path) === posix.basename(path)
      : posix.extname(revision.path) === posix.extname(path)) &&
    clues.some((clue) => history.bareAfter(revision).includes(clue));
  const moved = await claimsAmong(
    passage.isRemoval || clues.length === 0 ? [] : earlier.filter(mayBeFormerHome),
  );
  return sought.flatMap((line) => {
    const claims = own.get(line) ?? moved.get(line);
    return claims ? likeliest(claims, makers) : [];
  });
}
