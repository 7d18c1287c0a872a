export type Verdict = 'good' | 'bad' | 'disputed';

/** The label value that withdraws the label it is attached to. */
export const RETRACTED = 'retracted';

/** The label value of a note. Without `extra.note` it is a tag like any other. */
export const NOTE = 'note';

export function verdictIn(value: string): 'good' | 'bad' | undefined {
  const lower = value.trim().toLowerCase();
  return lower === 'good' || lower === 'bad' ? lower : undefined;
}

export const isRetraction = (value: string): boolean => value.trim().toLowerCase() === RETRACTED;

/** What a label says, as far as that decides which others it competes with. */
export interface Saying {
  value: string;
  isNote?: boolean;
  isRuling?: boolean;
}

/** What decides whether a label stands. */
export interface Claim extends Saying {
  reviewer: string;
  retracted: boolean;
  supersedes: Claim | undefined;
}

export const isTag = ({ value, isNote }: Saying): boolean =>
  value !== '' && !isNote && !verdictIn(value) && !isRetraction(value);

/** Labels compete when they have one slot: an entry has one ruling, and a reviewer one verdict and one of each tag. */
export function slotOf({ reviewer, value, isNote, isRuling }: Saying & { reviewer: string }): string {
  if (isRuling) return 'ruling';
  return `${isNote ? 'note' : 'label'} ${reviewer}\n${verdictIn(value) ? '' : value.toLowerCase()}`;
}

/** What each reviewer says now, out of one entry's labels in order of `created_at`, then id. */
export function heldAmong<Label extends Claim>(
  labels: readonly Label[],
  isWithdrawn = (label: Label): boolean => label.retracted,
): Label[] {
  const live = labels.filter(
    (label) => !isWithdrawn(label) && label.value !== '' && !isRetraction(label.value),
  );
  if (live.length < 2) return live;
  const ranks = ranksOf(labels);
  const winners = new Map<string, Label>();
  // Notes add up, so one gives way only to a later wording of itself.
  const reworded = new Set<Claim>();
  for (const label of live) {
    const rival = winners.get(slotOf(label));
    if (!rival || ranks.get(label)! >= ranks.get(rival)!) winners.set(slotOf(label), label);
    if (label.isNote && label.supersedes && slotOf(label.supersedes) === slotOf(label))
      reworded.add(label.supersedes);
  }
  return live.filter((label) => (label.isNote ? !reworded.has(label) : winners.get(slotOf(label)) === label));
}

/** The labels that stand: those that are held, but for the verdicts that a ruling went against. */
export function standingAmong<Label extends Claim>(labels: readonly Label[]): Label[] {
  const held = heldAmong(labels);
  const ruling = held.find(({ isRuling }) => isRuling);
  if (!ruling) return held;
  const ruled = verdictIn(ruling.value);
  return held.filter(({ value }) => (verdictIn(value) ?? ruled) === ruled);
}

/** A label ranks by its time, or just above the label it supersedes if that is higher. */
function ranksOf(labels: readonly Claim[]): Map<Claim, number> {
  const ranks = new Map(labels.map((label, place) => [label, place * labels.length]));
  const settled = new Set<Claim>();
  for (const label of labels) {
    const chain: Claim[] = [];
    // Marking each link as it is met also ends a cycle.
    for (let link: Claim | undefined = label; link && !settled.has(link); link = link.supersedes) {
      settled.add(link);
      chain.push(link);
    }
    for (const link of chain.toReversed()) {
      const { supersedes: earlier } = link;
      if (!earlier || (earlier.reviewer !== link.reviewer && !(earlier.isRuling && link.isRuling))) continue;
      ranks.set(link, Math.max(ranks.get(link)!, ranks.get(earlier)! + 1));
    }
  }
  return ranks;
}

export function verdictOf(standing: readonly Pick<Claim, 'value'>[]): Verdict | null {
  let verdict: Verdict | null = null;
  for (const { value } of standing) {
    const given = verdictIn(value);
    if (given) verdict = verdict === null || verdict === given ? given : 'disputed';
  }
  return verdict;
}
