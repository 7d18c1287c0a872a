import { outdatedLabels } from '../../index/judged.ts';
import type { Link } from '../../index/label-links.ts';
import type { LogIndex } from '../../index/log-index.ts';
import { groupBy } from '../../model/collections.ts';
import { verdictIn } from '../../model/labels.ts';
import type { Cause, LeaveOut } from './causes.ts';
import type { Conversations } from './conversations.ts';

/** A row with a verdict that may be trained on. */
export interface Candidate {
  record: number;
  isGood: boolean;
  /** What bears the verdict: the row, or its session. */
  judged: number;
  /** The later turns that are learnt in the same example. */
  also?: number[];
}

/** Whether every verdict on a record was given for other content than it has now. */
function isOutdated(index: LogIndex, record: number): boolean {
  const outdated = outdatedLabels(index, record);
  return (
    outdated.length > 0 &&
    index.labels.standing(record).every((link) => !verdictIn(link.value) || outdated.includes(link))
  );
}

/** Whether one was ever given, which is far quicker to tell than whether one stands. */
export const hasCorrection = (index: LogIndex, record: number): boolean =>
  index.labels.everPutOn(record).some((link) => link.correction !== '');

export const isAction = (index: LogIndex, record: number): boolean =>
  ['tool_call', 'field_change'].includes(index.valueOf('kind', record));

/** Decides from the index alone which verdict holds for each row. */
export class Verdicts {
  readonly #index: LogIndex;
  readonly #conversations: Conversations;
  readonly #outdatedSessions: ReadonlySet<number>;

  constructor(index: LogIndex, conversations: Conversations) {
    this.#index = index;
    this.#conversations = conversations;
    this.#outdatedSessions = new Set([...conversations.sessions].filter((one) => isOutdated(index, one)));
  }

  /** Those of one conversation come together. A session among the rows stands for its turns. */
  candidates(rows: Uint32Array, leaveOut: LeaveOut): Candidate[] {
    const index = this.#index;
    const conversations = this.#conversations;
    const hasSessions = index.hasValues('run');
    const records = hasSessions
      ? Uint32Array.from(new Set(Array.from(rows).flatMap((row) => conversations.turnsIn(row) ?? row)))
      : rows;
    const candidates: Candidate[] = [];
    const withdrawn = this.#withdrawn();
    let unjudged = 0;
    for (let at = 0; at < records.length; at++) {
      const record = records[at]!;
      const found = hasSessions || index.verdictOf(record) ? this.#judge(record) : 'unjudged';
      if (typeof found === 'object') candidates.push(found);
      else if (found !== 'unjudged') leaveOut(found);
      else if (withdrawn.size > 0 && withdrawn.has(record)) leaveOut('retracted');
      else if (!hasSessions || !conversations.isInner(record)) unjudged++;
    }
    leaveOut('unjudged', unjudged);
    if (!hasSessions) return candidates;
    candidates.sort((left, right) => index.compare(left.record, right.record));
    return [...groupBy(candidates, (one) => conversations.of(one.record) ?? one).values()].flat();
  }

  /** Every candidate of the log that has this verdict. */
  all(verdict: 'good' | 'bad'): Candidate[] {
    const index = this.#index;
    const judged = [...index.labels.parents].filter(
      (record) =>
        index.verdictOf(record) === verdict && (index.isRow(record) || this.#conversations.turnsIn(record)),
    );
    const candidates = this.candidates(Uint32Array.from(judged).toSorted(), () => {});
    return candidates.filter(({ isGood }) => isGood === (verdict === 'good'));
  }

  /** A good session vouches for each of its turns. A bad one does not say which turn was at fault. */
  #judge(record: number): Candidate | Cause {
    const index = this.#index;
    const { session = -1, turns = [] } = this.#conversations.of(record) ?? {};
    const judged = index.verdictOf(record) === null && session >= 0 ? session : record;
    const verdict = index.verdictOf(judged);
    if (verdict === null) return 'unjudged';
    if (index.stateTest('undone')(record)) return 'undone';
    if (index.isAmbiguous(record)) return 'ambiguous';
    if (verdict === 'disputed') return 'disputed';
    if (index.valueOf('kind', record) === 'field_change') return 'notAnswer';
    if (judged === session ? this.#outdatedSessions.has(session) : isOutdated(index, record))
      return 'changed';
    if (judged === session && this.#endedAfterVerdict(record, session)) return 'changed';
    if (judged === session && index.findings.namesOf(record).includes('interrupted')) return 'unfinished';
    if (judged === session && verdict === 'bad' && turns.length > 1) return 'badSession';
    return { record, isGood: verdict === 'good', judged };
  }

  /** A session goes on after it is judged, and nobody has seen what came later. */
  #endedAfterVerdict(turn: number, session: number): boolean {
    const index = this.#index;
    const end = index.timeOf(turn) + (index.quantity('latency')(turn) ?? 0);
    const isLater = ({ record, value }: Link): boolean =>
      verdictIn(value) !== undefined && index.timeOf(record) >= end;
    return index.hasOwnTime(turn) && !index.labels.standing(session).some(isLater);
  }

  /** The session of a turn, if it is good as it stands. Else -1. */
  goodSessionOf(record: number): number {
    const session = this.#conversations.of(record)?.session ?? -1;
    const isGood = session >= 0 && this.#index.verdictOf(session) === 'good';
    return isGood && !this.#outdatedSessions.has(session) ? session : -1;
  }

  #withdrawn(): Set<number> {
    const index = this.#index;
    const { labels } = index;
    const isRetracted = (record: number): boolean =>
      index.verdictOf(record) === null &&
      labels.history(record).some(({ retracted, value }) => retracted && verdictIn(value));
    return new Set([...labels.parents].filter(isRetracted));
  }
}
