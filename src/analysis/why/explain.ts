import type { Store } from '../../ingest/store.ts';
import type { Commit } from '../../io/git/commits.ts';
import { AuditError } from '../../model/errors.ts';
import { counted, percent } from '../../text/format.ts';
import { citationsOf } from '../cited-commits.ts';
import { authorsOf, lineCountOf, type RankedAuthor } from './authors.ts';
import { claimsOn, type Claim } from './claims.ts';
import type { Explanation } from './explanation.ts';
import { fileAuthors } from './file-authors.ts';
import { History } from './history.ts';
import { passagesOfCommit, passagesOfLines, type Passage } from './passages.ts';
import { checkoutAt, targetOf, type Checkout, type Target } from './target.ts';

type Finding = Omit<Explanation, 'index' | 'type'>;

/** The share of a commit that sessions must have written together, unless one made it or wrote many lines. */
const ENOUGH = 0.3;
const MANY_LINES = 50;
/** The share that each must have written. */
const WORTH_NAMING = 0.05;

async function trace(history: History, checkout: Checkout, passages: readonly Passage[]): Promise<Claim[]> {
  const claims: Claim[][] = [];
  for (const passage of passages) claims.push(await claimsOn(history, checkout, passage));
  return claims.flat();
}

const noEdit = ({ sessionCount }: History, what: string): string =>
  sessionCount === 0
    ? 'no transcript is open; name some with -f'
    : `no edit in ${counted(sessionCount, 'session')} ${what}`;

const totalShare = (authors: readonly RankedAuthor[]): number =>
  authors.reduce((sum, { share }) => sum + share, 0);

async function ofLines(history: History, target: Extract<Target, { type: 'lines' }>): Promise<Finding> {
  const passages = await passagesOfLines(target);
  const claims = await trace(history, target.checkout, passages);
  const [total, commits] = [
    lineCountOf(passages),
    new Map(passages.map(({ commit }) => [commit?.hash, commit])),
  ];
  const rest =
    claims.length > 0
      ? `the other ${counted(total - claims.length, 'line')}`
      : total > 1
        ? 'these lines'
        : 'this line';
  return {
    commits: [...commits.values()].flatMap((commit) => commit ?? []),
    causes: authorsOf(history, claims, passages),
    note: claims.length < total ? noEdit(history, `can be shown to have written ${rest}`) : undefined,
  };
}

async function ofCommit(history: History, checkout: Checkout, commit: Commit): Promise<Finding> {
  const { added, removed } = await passagesOfCommit(checkout, commit);
  const sides = lineCountOf(removed) > lineCountOf(added) ? [added, removed] : [added];
  let weakShare = 0;
  for (const passages of sides) {
    const authors = authorsOf(history, await trace(history, checkout, passages), passages);
    const isEnough = totalShare(authors) >= ENOUGH;
    const causes = authors.filter(({ share, lineCount, madeCommit }, at) =>
      share >= WORTH_NAMING ? isEnough || madeCommit || lineCount >= MANY_LINES : isEnough && at === 0,
    );
    if (causes.length > 0) return { commits: [commit], causes };
    weakShare ||= totalShare(authors);
  }
  const reason =
    added.length + removed.length === 0
      ? 'this commit writes no line (moving, reformatting, lock files and binary files do not count)'
      : weakShare > 0
        ? `the evidence is too weak to name a session: edits account for only ${weakShare < 0.01 ? 'a trace' : percent(weakShare)} of this commit`
        : noEdit(history, 'can be shown to have written this commit');
  const aside =
    history.makersOf(commit).size > 0 ? '; a session ran the commit, which does not make it the author' : '';
  return { commits: [commit], causes: [], note: reason + aside };
}

async function ofTarget(history: History, target: Target): Promise<Finding> {
  if (target.type === 'lines') return ofLines(history, target);
  if (target.type === 'commit') return ofCommit(history, target.checkout, target.commit);
  const causes = await fileAuthors(history, target);
  return { commits: [], causes, note: causes.length > 0 ? undefined : noEdit(history, 'changed this file') };
}

/** The sessions that wrote the commits that an entry cites. The record is one of the store's present index. */
export async function explainCitations(store: Store, record: number): Promise<Explanation> {
  const { index } = store;
  const citations = await citationsOf(index, record, store.options);
  if (citations.length === 0) throw new AuditError(`${index.require(record).id} cites no commit`);
  await store.load();
  const history = await History.of(index);
  const findings: Finding[] = [];
  for (const citation of citations) {
    if (!citation.commit)
      findings.push({ commits: [], causes: [], note: `${citation.cited}: ${citation.absence}` });
    else
      findings.push(
        await ofCommit(history, await checkoutAt(citation.repository.cwd, store.options), citation.commit),
      );
  }
  return {
    index,
    type: 'commit',
    commits: findings.flatMap(({ commits }) => commits),
    causes: findings.flatMap(({ causes }) => causes),
    note: [...new Set(findings.flatMap(({ note }) => note ?? []))].join('; ') || undefined,
  };
}

/** The sessions that wrote `FILE:LINE[-LINE]`, `COMMIT`, `FILE`, or the commits that the entry with this id cites. */
export async function explain(store: Store, text: string): Promise<Explanation> {
  await store.load();
  const { index } = store;
  const record = index.find(text);
  if (record >= 0 && index.valueOf('kind', record) === 'field_change') return explainCitations(store, record);
  const target = await targetOf(text, store.options);
  return { index, type: target.type, ...(await ofTarget(await History.of(index), target)) };
}
