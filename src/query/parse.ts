import type { FieldName } from '../index/fields.ts';
import { AuditError } from '../model/errors.ts';
import { isTextTerm, parseTerm, problemWith, QUOTED, type Term } from './terms.ts';

/** Negation stands at the leaves alone. */
export type Expr<Leaf = Term> = Leaf | { all: Expr<Leaf>[] } | { any: Expr<Leaf>[] };

export interface Query {
  /** Every one of these must hold. */
  where: Expr[];
  /** The leaves of `where`. */
  terms: Term[];
  /** Why some terms were left out. The screen shows these as hints; commands refuse the query. */
  problems: string[];
}

const MAX_QUERY_LENGTH = 2000;
/** A search keeps one bit for each. */
const MAX_SEARCHED_TERMS = 30;

const WORD = new RegExp(String.raw`(?:(?<=^|[\s,:-]|(?:^|\s)(?:-?\()+)${QUOTED}|\S)+`, 'gs');
const OPENING = /^-?\(/;

type Token = { type: 'word' | 'open' | 'close' | 'or'; text: string };

export const branchesOf = <Leaf extends object>(expr: Expr<Leaf>): Expr<Leaf>[] | undefined =>
  'all' in expr ? expr.all : 'any' in expr ? expr.any : undefined;

export const termsIn = (expr: Expr): Term[] => branchesOf(expr)?.flatMap(termsIn) ?? [expr as Term];

/** The word that a text ends in, with its quotes. Empty after a space. */
export function lastWordOf(text: string): string {
  const last = Array.from(text.matchAll(WORD)).at(-1);
  return last && last.index + last[0].length === text.length ? last[0] : '';
}

/** How many more brackets a word opens than it closes, outside its quotes. */
function balanceOf(word: string): number {
  const bare = word.replace(new RegExp(String.raw`(?<=^|[,:(-])${QUOTED}|\\.`, 'gs'), '');
  return bare.split('(').length - bare.split(')').length;
}

/** A bracket is syntax only where it pairs with one of another word, so `foo(bar)` and `:)` stay text. */
function tokensOf(text: string): Token[] {
  const words = (text.match(WORD) ?? []).map((word) => ({ word, opens: [] as string[], closes: 0 }));
  const unclosed: typeof words = [];
  for (const item of words) {
    // Around a single term that has a field, they can be nothing else.
    const inner = /^(-?)\((.+)\)$/s.exec(item.word);
    if (inner && balanceOf(inner[2]!) === 0 && parseTerm(inner[2]!).field)
      Object.assign(item, { word: inner[2], opens: [`${inner[1]}(`], closes: 1 });
    const leading = /^(?:-?\()*/.exec(item.word)![0].split('(').length - 1;
    for (let left = Math.min(leading, balanceOf(item.word)); left > 0; left--) unclosed.push(item);
    while (unclosed.length > 0 && item.word.endsWith(')') && balanceOf(item.word) < 0) {
      const opener = unclosed.pop()!;
      opener.opens.push(OPENING.exec(opener.word)![0]);
      opener.word = opener.word.replace(OPENING, '');
      Object.assign(item, { word: item.word.slice(0, -1), closes: item.closes + 1 });
    }
  }
  return words.flatMap(({ word, opens, closes }): Token[] => [
    ...opens.map((open) => ({ type: 'open' as const, text: open })),
    ...(word === '' ? [] : [{ type: word === 'OR' ? ('or' as const) : ('word' as const), text: word }]),
    ...Array.from({ length: closes }, () => ({ type: 'close' as const, text: ')' })),
  ]);
}

export function negated(expr: Expr): Expr {
  if ('all' in expr) return { any: expr.all.map(negated) };
  if ('any' in expr) return { all: expr.any.map(negated) };
  return {
    ...expr,
    isNegated: !expr.isNegated,
    source: expr.isNegated ? expr.source.slice(1) : `-${expr.source}`,
  };
}

/** Reads up to the end of a group. `OR` binds more tightly than a space, so a term added at the end always narrows. */
function parseGroup(tokens: Token[], problems: string[]): Expr[] {
  const all: Expr[][] = [];
  let joinsLast = false;
  for (let token = tokens.shift(); token && token.type !== 'close'; token = tokens.shift()) {
    if (token.type === 'or' && all.length > 0) {
      joinsLast = true;
      continue;
    }
    const expr = token.type === 'open' ? parseBrackets(token, tokens, problems) : parseLeaf(token, problems);
    if (expr && joinsLast) all.at(-1)!.push(expr);
    else if (expr) all.push([expr]);
    joinsLast = false;
  }
  return all.flatMap(([first, ...others]) =>
    others.length > 0 ? { any: [first!, ...others] } : 'all' in first! ? first.all : first!,
  );
}

function parseBrackets(opening: Token, tokens: Token[], problems: string[]): Expr | undefined {
  const all = parseGroup(tokens, problems);
  const expr = all.length > 1 ? { all } : all[0];
  return expr && opening.text === '-(' ? negated(expr) : expr;
}

function parseLeaf({ text }: Token, problems: string[]): Term | undefined {
  const term = parseTerm(text);
  const problem = problemWith(term);
  if (problem) problems.push(problem);
  return problem || term.values.length === 0 ? undefined : term;
}

const refused = (problem: string): Query => ({ where: [], terms: [], problems: [problem] });

export function queryOf(where: Expr[], problems: string[]): Query {
  const searched = where.map(termsIn).filter((terms) => terms.some(isTextTerm));
  if (searched.flat().length > MAX_SEARCHED_TERMS)
    return refused(`the query has more than the limit of ${MAX_SEARCHED_TERMS} words`);
  return { where, terms: where.flatMap(termsIn), problems };
}

/** Never throws: what is half typed, such as `kind:` or an open quote, is read as far as it goes. */
export function parseQuery(text: string): Query {
  if (text.length > MAX_QUERY_LENGTH)
    return refused(`the query is longer than the limit of ${MAX_QUERY_LENGTH} characters`);
  const problems: string[] = [];
  return queryOf(parseGroup(tokensOf(text.toWellFormed()), problems), problems);
}

export function parseStrictly(text: string): Query {
  const query = parseQuery(text);
  if (query.problems[0]) throw new AuditError(query.problems[0]);
  return query;
}

/** Writes a tree out again. */
export function textOfExpr(expr: Expr, termText = (term: Term): string => term.source): string {
  if ('all' in expr) return `(${expr.all.map((branch) => textOfExpr(branch, termText)).join(' ')})`;
  return 'any' in expr ? expr.any.map((branch) => textOfExpr(branch, termText)).join(' OR ') : termText(expr);
}

/** A query with its own terms for a field replaced by one term, or by none. Those in an alternative stay. */
export function withTerm(text: string, field: FieldName, term: string): string {
  const tokens = tokensOf(text);
  let depth = 0;
  const others = tokens.filter(({ type, text: source }, at) => {
    depth += Number(type === 'open') - Number(type === 'close');
    if (type !== 'word' || depth > 0 || tokens[at - 1]?.type === 'or' || tokens[at + 1]?.type === 'or')
      return true;
    const parsed = parseTerm(source);
    // States add up: `is:failed is:unlabelled` is a useful query, and two kinds are not.
    return field === 'is' ? source !== term : parsed.field !== field || parsed.isNegated;
  });
  const kept = others.map(({ type, text: source }, at) =>
    type === 'close' || others[at - 1]?.type === 'open' ? source : ` ${source}`,
  );
  return `${kept.join('')} ${term}`.trim();
}

/** A query with more terms. They go in front where an open quote or an `OR` at its end would swallow them. */
export function narrowedBy(text: string, terms: string): string {
  const conditions = (query: string): number => parseQuery(query).where.length;
  const appended = `${text.trim()} ${terms}`.trim();
  return conditions(appended) === conditions(text) + conditions(terms) ? appended : `${terms} ${text}`;
}
