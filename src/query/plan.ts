import { VALUE_SEPARATOR, type RecordTest } from '../index/field-types.ts';
import type { Link } from '../index/label-links.ts';
import type { LogIndex } from '../index/log-index.ts';
import { verdictIn } from '../model/labels.ts';
import { allOf, compileTest } from './filter.ts';
import { termsIn, type Expr, type Query } from './parse.ts';
import { compileClause, type Clause, type Spellings } from './patterns.ts';
import type { SearchPlan } from './search.ts';
import { isTextTerm, type Term } from './terms.ts';

/** How a query is answered: first by the index, and then, if it has words, by a search of what is left. */
export interface Plan {
  filter: RecordTest;
  search?: SearchPlan & {
    /** For each record, a bit for each leaf that holds without its body being read. */
    grant: (records: Uint32Array) => Uint32Array;
  };
}

const hasText = (expr: Expr): boolean => termsIn(expr).some(isTextTerm);

/** Whether a query asks for labels as rows of their own. */
const asksForLabels = (terms: readonly Term[]): boolean =>
  terms.some(
    ({ field, isNegated, values }) =>
      field === 'kind' && !isNegated && values.some(({ text }) => text.toLowerCase() === 'label'),
  );

function linkHas({ value, reason, correction }: Link, { field, text }: Clause): boolean {
  if (field !== 'any' && field !== 'ids') return field === 'reason' && text.test(reason);
  return text.test(reason) || text.test(correction) || (!verdictIn(value) && text.test(value));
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
  const hasAny = (link: Link): boolean => clauses.some((clause) => linkHas(link, clause));
  const labelBits = (record: number): number => {
    // Working out which labels stand is the dear part, so it is done only once one of them has the text.
    const standing = index.labels.everPutOn(record).some(hasAny) ? index.labels.standing(record) : [];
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

function planSearch(searched: readonly Expr[], index: LogIndex, spellings: Spellings): Plan['search'] {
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
    if (!hasText(expr)) return { bit: firstTest + tests.push(compileTest(expr, index)) - 1 };
    if (isTerm(expr)) return { bit: clauses.push(compileClause(expr, spellings)) - 1 };
    return 'all' in expr ? { all: expr.all.map(numbered) } : { any: expr.any.map(numbered) };
  };
  return { clauses, required, trees: trees.map(numbered), grant: granter(index, clauses, tests) };
}

export function planQuery(
  { where, terms }: Query,
  index: LogIndex,
  spellings: Spellings,
  isCandidate?: RecordTest,
): Plan {
  const withLabels = asksForLabels(terms) && !index.labels.isBlind;
  const searched = where.filter(hasText);
  return {
    filter: allOf([
      isCandidate ??
        (withLabels
          ? (record) => index.isRow(record) || index.labels.linkAt(record) !== undefined
          : (record) => index.isRow(record)),
      ...where.filter((expr) => !hasText(expr)).map((expr) => compileTest(expr, index)),
    ]),
    search: searched.length > 0 ? planSearch(searched, index, spellings) : undefined,
  };
}
