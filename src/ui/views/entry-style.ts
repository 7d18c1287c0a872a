import type { LogIndex } from '../../index/log-index.ts';
import type { Card } from '../../render/card.ts';
import { briefLead, issuePrefix, subjectOf, widestOf } from '../../render/row-columns.ts';
import type { EntryColumns, EntryStyle, RowModel } from '../frame.ts';
import { GUTTER_CELLS } from '../geometry.ts';
import { SEVERAL } from '../rows/entry.ts';
import { DATE_CELLS, timeOf, valueHeading } from '../rows/table.ts';
import type { Matches } from '../state/matches.ts';
import type { Query } from '../state/query.ts';

/** The widest of each thing that has been in sight. */
type Wants = Record<keyof EntryColumns | 'bareSubject' | 'briefLead', number>;

const MOST: EntryColumns = { value: 18, time: 16, subject: 28, actor: 16, lead: 22 };
/** While the columns take too much, each of these in turn is cut, as far as its number. */
const CUTS: readonly (readonly [keyof EntryColumns, number])[] = [
  ['lead', 14],
  ['actor', 10],
  ['subject', 16],
  ['lead', 11],
  ['actor', 7],
  ['subject', 11],
  ['lead', 10],
  ['actor', 5],
  ['value', 14],
  ['subject', 7],
  ['value', 8],
];
const LEFT_OUT_FIRST = ['actor', 'time', 'subject', 'lead'] as const;
const HEADING_CELLS = 5;
const VERDICT_CELLS = 2;
const ROOMY_COLUMNS = 100;

/** Half of the screen's row is for the text. The rest loses what says least first. */
function fitted(
  wants: Wants,
  width: number,
): Pick<EntryStyle, 'columns' | 'space' | 'isBrief'> & { isBare: boolean } {
  const space = width >= ROOMY_COLUMNS ? 2 : 1;
  const room = Math.floor(width / 2) - GUTTER_CELLS - VERDICT_CELLS - 1;
  const names = Object.keys(MOST) as (keyof EntryColumns)[];
  const columns = { ...MOST };
  const ask = (name: keyof EntryColumns, cells: number): void => {
    columns[name] = cells === 0 ? 0 : Math.min(MOST[name], Math.max(HEADING_CELLS, cells));
  };
  const isOver = (limit: number): boolean =>
    names.reduce((sum, name) => sum + (columns[name] && columns[name] + space), 0) > limit;
  for (const name of names) ask(name, wants[name]);
  // What rows repeat goes sooner than it must, since the text can always use the room.
  const isBrief = isOver(room / 2);
  if (isBrief) ask('lead', wants.briefLead);
  const isBare = isOver(room);
  if (isBare) ask('subject', wants.bareSubject);
  if (isOver(room)) columns.time = Math.min(columns.time, DATE_CELLS);
  const wanted = { ...columns };
  for (const dropped of [undefined, ...LEFT_OUT_FIRST]) {
    if (!isOver(room)) break;
    if (dropped) wanted[dropped] = 0;
    Object.assign(columns, wanted);
    for (const [name, least] of CUTS) while (columns[name] > least && isOver(room)) columns[name]--;
  }
  return { columns, space, isBrief, isBare };
}

/** Chooses the columns of the entries. Under one query they only grow, so that they stand still as rows scroll. */
export class EntryStyles {
  #log: { index: LogIndex; count: number; prefix: string; actors: Set<string> } | undefined;
  #seen: { of: Matches; cards: WeakSet<Card>; wants: Wants | undefined } | undefined;
  #last: { signature: string; style: EntryStyle } | undefined;

  styleFor(rows: readonly RowModel[], query: Query, width: number, isDated: boolean): EntryStyle {
    const { matches, order } = query;
    const { prefix, actors } = this.#factsOf(matches.current.index);
    if (this.#seen?.of !== matches) this.#seen = { of: matches, cards: new WeakSet(), wants: undefined };
    const seen = this.#seen;
    const cards = rows.flatMap(({ card }) => (card && !seen.cards.has(card) ? card : []));
    for (const card of cards) seen.cards.add(card);
    for (const { step } of cards) if (step.actor && actors.size < 2) actors.add(step.actor);
    const wants: Wants = {
      value: Math.max(
        valueHeading(order).length,
        widestOf(rows, ({ value }) => value),
      ),
      time: widestOf(cards, (card) => timeOf(card, isDated)),
      subject: widestOf(cards, (card) => subjectOf(card)),
      bareSubject: Math.max(
        widestOf(cards, (card) => subjectOf(card, prefix)),
        rows.some(({ fold }) => fold) ? SEVERAL.length : 0,
      ),
      actor: widestOf(cards, ({ step }) => step.actor ?? ''),
      lead: widestOf(cards, ({ description }) => description.lead),
      briefLead: widestOf(cards, briefLead),
    };
    for (const name of Object.keys(wants) as (keyof Wants)[])
      wants[name] = Math.max(wants[name], seen.wants?.[name] ?? 0);
    seen.wants = { ...wants };
    if (actors.size < 2 || order?.field === 'actor') wants.actor = 0;
    if (order?.field === 'issue' || isOneIssue(rows, matches)) wants.subject = wants.bareSubject = 0;

    const signature = `${Object.values(wants)} ${width} ${prefix} ${isDated}`;
    if (this.#last?.signature !== signature) {
      const { isBare, ...fit } = fitted(wants, width);
      const style = { ...fit, width: width - GUTTER_CELLS - 1, prefix: isBare ? prefix : '', isDated };
      if (JSON.stringify(style) !== JSON.stringify(this.#last?.style)) this.#last = { signature, style };
      this.#last!.signature = signature;
    }
    return this.#last!.style;
  }

  /** A name that gave labels counts as an actor only once it is seen on a row. */
  #factsOf(index: LogIndex): { prefix: string; actors: Set<string> } {
    const count = index.settledCount;
    if (this.#log?.index !== index || count > this.#log.count * 1.1) {
      const reviewers = new Set(index.valuesOf('reviewer'));
      const seen = this.#log?.index === index ? this.#log.actors : [];
      const actors = new Set([
        ...seen,
        ...index
          .valuesOf('actor')
          .filter((name) => !reviewers.has(name))
          .slice(0, 2),
      ]);
      this.#log = { index, count, prefix: issuePrefix(index.valuesOf('issue')), actors };
    }
    return this.#log;
  }
}

function isOneIssue(rows: readonly RowModel[], { search }: Matches): boolean {
  const issue = rows[0]?.card?.step.issues?.[0];
  return (
    search.query.terms.some(({ field, isNegated }) => field === 'issue' && !isNegated) &&
    rows.every(({ card }) => issue && card?.step.issues?.[0] === issue)
  );
}
