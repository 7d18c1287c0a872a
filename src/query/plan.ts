import { VALUE_SEPARATOR, type RecordTest } from '../index/field-types.ts';
import type { Wording } from '../index/label-links.ts';
import type { LogIndex } from '../index/log-index.ts';
import { verdictIn } from '../model/labels.ts';
import { allOf, compileTest, type Grounds } from './filter.ts';
import { negated, termsIn, type Expr, type Query } from './parse.ts';
import { compileClause, type Clause, type Spellings } from './patterns.ts';
import type { SearchPlan } from './search.ts';
import { isTextTerm, stateNamed, type Term } from './terms.ts';
import { withinTime } from './expression.ts';
import { FIELDS } from '../index/fields.ts';
import type { SessionTest } from './arrangement.ts';

/** How a query is answered: first by the index, and then, if it has words, by a search of what is left. */
export interface Plan {
  filter: RecordTest;
  /** Where sessions are selected: whether one is, given whether anything in it passed the filter and the search. */
  takesSession?: SessionTest;
  search?: SearchPlan & {
    mayStall: boolean;
    /** For each record, a bit for each leaf that holds without its body being read. */
    grant: (records: Uint32Array) => Uint32Array;
  };
}

/** Titles and labels are short, and are matched on the main thread. */
const GRANT_MS = 250;

const hasText = (expr: Expr): boolean => termsIn(expr).some(isTextTerm);

/** Whether a query asks for labels as rows of their own. */
const asksForLabels = (terms: readonly Term[]): boolean =>
  terms.some(
    ({ field, isNegated, values }) =>
      field === 'kind' && !isNegated && values.some(({ text }) => text.toLowerCase() === 'label'),
  );

function linkHas({ value, reason, correction }: Wording, { field, text }: Clause): boolean {
  if (field !== 'any' && field !== 'ids') return field === 'reason' && text.test(reason);
  return (
    (reason !== '' && text.test(reason)) ||
    (correction !== '' && text.test(correction)) ||
    (text.test(value) && !verdictIn(value))
  );
}

/** A row takes text from elsewhere too: its issue's title, and its labels. */
function granter(
  index: LogIndex,
  clauses: readonly Clause[],
  tests: readonly RecordTest[],
): (records: Uint32Array) => Uint32Array {
  const bitsWhere = (test: (clause: Clause) => boolean): number =>
    clauses.reduce((bits, clause, at) => (test(clause) ? bits | (1 << at) : bits), 0);
  const titleBits = index.mapValues('issue', (issues) => {
    const titles = issues.split(VALUE_SEPARATOR).flatMap((issue) => index.titles.get(issue) ?? []);
    return bitsWhere(({ field, text }) => field === 'any' && titles.some((title) => text.test(title)));
  });
  const hasAny = (link: Wording): boolean => clauses.some((clause) => linkHas(link, clause));
  const labelBits = (record: number): number => {
    // Working out which labels stand is the dear part, so it is done only once one of them has the text.
    const standing = index.labels.everSaid(record, hasAny) ? index.labels.standing(record) : [];
    return standing.length === 0 ? 0 : bitsWhere((clause) => standing.some((link) => linkHas(link, clause)));
  };
  return (records) => {
    const hasTitles = index.titles.size > 0;
    const granted = new Uint32Array(records.length);
    for (let at = 0; at < records.length; at++) {
      const record = records[at]!;
      granted[at] = (hasTitles ? titleBits(record) : 0) | (index.isLabelled(record) ? labelBits(record) : 0);
      for (let test = 0; test < tests.length; test++)
        if (tests[test]!(record)) granted[at]! |= 1 << (clauses.length + test);
    }
    return granted;
  };
}

function planSearch(searched: readonly Expr[], grounds: Grounds, spellings: Spellings): Plan['search'] {
  const isTerm = (expr: Expr): expr is Term => 'field' in expr;
  // The clause that is likely to rule out most records comes first.
  const promise = ({ isNegated, rarity }: Clause): number => (isNegated ? 0 : rarity);
  const clauses = searched
    .filter(isTerm)
    .map((term) => compileClause(term, spellings))
    .toSorted((left, right) => promise(right) - promise(left));
  const required = clauses.length;
  const trees = searched.filter((expr) => !isTerm(expr));
  const firstTest = required + trees.flatMap(termsIn).filter(isTextTerm).length;
  const tests: RecordTest[] = [];
  const numbered = (expr: Expr): SearchPlan['trees'][number] => {
    if (!hasText(expr)) return { bit: firstTest + tests.push(compileTest(expr, grounds)) - 1 };
    if (isTerm(expr)) return { bit: clauses.push(compileClause(expr, spellings)) - 1 };
    return 'all' in expr ? { all: expr.all.map(numbered) } : { any: expr.any.map(numbered) };
  };
  const plan = { clauses, required, trees: trees.map(numbered) };
  const grant = granter(grounds.index, clauses, tests);
  const mayStall = clauses.some(({ isExpression }) => isExpression);
  return {
    ...plan,
    mayStall,
    grant: mayStall ? (records) => withinTime(GRANT_MS, () => grant(records)) : grant,
  };
}

/** Every session has a step with no label, so a term that asks for none can only mean the session's own. */
function isOfWhole({ field, isNegated, values }: Term): boolean {
  if (field === undefined) return false;
  const has = (wanted: (text: string) => boolean): boolean => values.some(({ text }) => wanted(text));
  if (field === 'is') return has((text) => stateNamed(text) === (isNegated ? 'labelled' : 'unlabelled'));
  if (field === 'verdict') return isNegated !== has((text) => text.toLowerCase() === 'none');
  return 'isOfWhole' in FIELDS[field] || (isNegated && 'isOfLabels' in FIELDS[field]);
}

export interface Scope {
  /** What the rows are. A session is one if the query matches it, or a step in it. */
  unit?: 'entries' | 'sessions';
  /** Labels that show on their parents count as rows too, and so do sessions. */
  withLabels?: boolean;
  /** Leaves out every row whose key is not among these. */
  only?: ReadonlySet<number>;
}

function candidates(index: LogIndex, terms: readonly Term[], { unit, withLabels }: Scope): RecordTest {
  if (unit === 'sessions') return (record) => index.valueOf('run', record) !== '' && !index.isRepeat(record);
  if (withLabels) return (record) => !index.isRepeat(record);
  if (!asksForLabels(terms) || index.labels.isBlind) return (record) => index.isRow(record);
  return (record) => index.isRow(record) || index.labels.isLabel(record);
}

/** A time or a place holds for a session as it does for its steps. */
const isSetting = ({ field }: Term): boolean =>
  ['since', 'until', 'project', 'branch', 'run'].includes(field!);

function planSteps(
  where: readonly Expr[],
  first: RecordTest[],
  grounds: Grounds,
  spellings: Spellings,
): Plan {
  const searched = where.filter(hasText);
  return {
    filter: allOf([
      ...first,
      ...where.filter((expr) => !hasText(expr)).map((expr) => compileTest(expr, grounds)),
    ]),
    search: searched.length > 0 ? planSearch(searched, grounds, spellings) : undefined,
  };
}

export function planQuery(
  { where, terms }: Query,
  grounds: Grounds,
  spellings: Spellings,
  scope: Scope,
): Plan {
  const { index } = grounds;
  const { unit, only } = scope;
  const chosen: RecordTest[] = only ? [(record) => only.has(index.keyOf(record))] : [];
  const isCandidate = candidates(index, terms, scope);
  if (unit !== 'sessions') return planSteps(where, [...chosen, isCandidate], grounds, spellings);

  const testOf = (exprs: readonly Expr[]): RecordTest =>
    allOf([() => true, ...exprs.map((expr) => compileTest(expr, grounds))]);
  const whole = where.filter((expr) => !hasText(expr) && termsIn(expr).some(isOfWhole));
  const ofSteps = where.filter((expr) => !whole.includes(expr));
  const settings = ofSteps.filter((expr) => termsIn(expr).every(isSetting));
  const others = ofSteps.filter((expr) => !settings.includes(expr));
  const isWanted = allOf([...chosen, testOf(whole)]);
  if (others.length === 0 || !others.flatMap(termsIn).every(({ isNegated }) => isNegated))
    return {
      ...planSteps(ofSteps, [isCandidate], grounds, spellings),
      takesSession: (session, hasMatch) => hasMatch && isWanted(session),
    };

  // Nearly every session has a step that lacks a thing, so a query that only leaves out is about them all.
  const isInSetting = testOf(settings);
  return {
    ...planSteps([negated({ all: others })], [isCandidate], grounds, spellings),
    takesSession: (session, hasMatch) =>
      !hasMatch &&
      isWanted(session) &&
      (isInSetting(session) || index.sessions.rowsOf(session).some(isInSetting)),
  };
}
