import { heldAmong, isRetraction, verdictIn } from '../model/labels.ts';
import { several } from './field-types.ts';
import type { LabelLinks, Link } from './label-links.ts';
import type { Records } from './records.ts';

// What each reviewer thought before they could be talked round. Times alone cannot tell: two clones that
// differ show no dispute until they merge. So a label that we write says whether it follows one, and only
// those of other writers, which have no seal, are judged by the order of their times.

interface Reader {
  labels: LabelLinks;
  records: Records;
}

/** By reviewer, in lower case. */
export type FirstVerdicts = Map<string, Link>;

/** A verdict that is given, or a retraction somewhere beneath one. */
interface Move {
  link: Link;
  verdict: Link;
  /** What it retracts or supersedes, and so follows whatever their clocks say. */
  after: Link | undefined;
  isOpening: boolean;
}

const nameOf = ({ reviewer }: Link): string => reviewer.toLowerCase();
const isOpinion = ({ value, isRuling }: Link): boolean => !isRuling && verdictIn(value) !== undefined;

function differ(verdicts: FirstVerdicts): boolean {
  return new Set(Array.from(verdicts.values(), ({ value }) => verdictIn(value))).size > 1;
}

function movesIn(index: Reader, history: readonly Link[]): Move[] {
  const moves = new Map<Link, Move>();
  const reviewers = new Set<string>();
  for (const link of history) {
    if (!verdictIn(link.value) || (link.isRuling && link.retracted)) continue;
    const isOpening = link.isRuling || !reviewers.has(nameOf(link));
    moves.set(link, { link, verdict: link, after: link.supersedes, isOpening });
    if (!link.isRuling) reviewers.add(nameOf(link));
  }
  for (const { link: after, verdict } of moves.values()) {
    for (const link of verdict.isRuling ? [] : index.labels.wholeHistory(after.record))
      if (isRetraction(link.value) && !moves.has(link))
        moves.set(link, { link, verdict, after, isOpening: false });
  }
  // Where times are equal, a change is taken to have seen the verdicts beside it.
  const byTime = [...moves.values()].toSorted(
    (left, right) =>
      index.records.compareTimes(left.link.record, right.link.record) ||
      Number(right.isOpening) - Number(left.isOpening),
  );
  return byTime.flatMap(({ link }) => {
    const chain: Move[] = [];
    for (let move = moves.get(link); move; move = move.after && moves.get(move.after)) {
      moves.delete(move.link);
      chain.push(move);
    }
    return chain.toReversed();
  });
}

/** The verdict that some of one reviewer's moves come to. */
function outcomeOf(moves: readonly Move[], history: readonly Link[]): Link | undefined {
  const retracted = new Set<Link | undefined>();
  for (const { link, verdict, after } of moves.toReversed())
    if (link !== verdict && !retracted.has(link)) retracted.add(after);
  const given = new Set(moves.map(({ link }) => link));
  return heldAmong(history, (link) => !given.has(link) || retracted.has(link)).at(-1);
}

function firstAmong(index: Reader, history: readonly Link[]): FirstVerdicts {
  const opinions = history.filter(isOpinion);
  const simple = new Map(opinions.map((link) => [nameOf(link), link]));
  if (simple.size === opinions.length && !opinions.some((link) => link.retracted || link.followsDispute))
    return simple;

  const verdicts: FirstVerdicts = new Map();
  const counted = new Map<string, Move[]>();
  let hasShown = false;
  for (const move of movesIn(index, history)) {
    const { link, verdict } = move;
    const name = nameOf(verdict);
    hasShown ||= link.isRuling;
    if (link.isRuling || link.followsDispute || (link.seal === 0 && hasShown && verdicts.has(name))) continue;
    counted.set(name, [...(counted.get(name) ?? []), move]);
    const outcome = outcomeOf(counted.get(name)!, history);
    if (outcome) verdicts.set(name, outcome);
    else verdicts.delete(name);
    hasShown ||= differ(verdicts);
  }
  return verdicts;
}

/** Each reviewer's independent verdict: no ruling, and nothing changed or undone once the entry showed as disputed. */
export const firstVerdicts = (index: Reader, record: number): FirstVerdicts =>
  firstAmong(index, index.labels.history(record));

/** Whether it is too late for a change to this reviewer's verdict to be independent. */
export function isPastDispute(index: Reader, record: number, reviewer: string): boolean {
  // Undoing a verdict in blind mode hides the others again, but they have been seen.
  const history = index.labels.wholeHistory(record);
  const verdicts = firstAmong(index, history);
  return (
    verdicts.has(reviewer.toLowerCase()) &&
    (differ(verdicts) || history.some((link) => link.followsDispute || (link.isRuling && !link.retracted)))
  );
}

/** What `first:` matches: `ana=good` where that is her independent verdict, and `ana` either way. */
export function firstVerdictValues(index: Reader, record: number): string {
  if (!index.labels.hasHistory(record) || index.labels.isLabel(record)) return '';
  const links = [...firstVerdicts(index, record).values()].filter(({ reviewer }) => reviewer !== '');
  return several(links.flatMap(({ reviewer, value }) => [reviewer, `${reviewer}=${verdictIn(value)}`]));
}
