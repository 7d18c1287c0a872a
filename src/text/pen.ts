/** A style as the parameters of SGR codes. A colour is empty where it is the terminal's default. */
export interface Pen {
  fore: string;
  back: string;
  attributes: readonly number[];
}

export const [BOLD, ITALIC, UNDERLINE, REVERSE, STRIKE] = [1, 3, 4, 7, 9];
export const NO_PEN: Pen = { fore: '', back: '', attributes: [] };

const PARAMETER = /[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+/g;

const closerOf = (attribute: number): string => (attribute === BOLD ? '22' : `2${attribute}`);

function parametersBetween(from: Pen, to: Pen): string[] {
  const closers = from.attributes.filter((code) => !to.attributes.includes(code)).map(closerOf);
  const isKept = (code: number): boolean =>
    from.attributes.includes(code) && !closers.includes(closerOf(code));
  const parameters = [...closers, ...to.attributes.filter((code) => !isKept(code)).map(String)];
  if (from.fore !== to.fore) parameters.push(to.fore || '39');
  if (from.back !== to.back) parameters.push(to.back || '49');
  return parameters;
}

/** What differs, or a reset and all of the new pen. */
function shortestCode(from: Pen, to: Pen): string {
  const changed = from === to ? '' : parametersBetween(from, to).join(';');
  if (changed === '') return '';
  const afresh = ['0', ...parametersBetween(NO_PEN, to)].join(';');
  return `\x1b[${afresh.length < changed.length ? afresh : changed}m`;
}

function applied(pen: Pen, code: string): Pen {
  let { fore, back, attributes } = pen;
  for (const parameter of code.match(PARAMETER) ?? ['0']) {
    if (parameter === '0') ({ fore, back, attributes } = NO_PEN);
    else if (/^[39]\d/.test(parameter)) fore = parameter === '39' ? '' : parameter;
    else if (/^(?:4|10)\d/.test(parameter)) back = parameter === '49' ? '' : parameter;
    else if (parameter.length === 1) attributes = [...new Set([...attributes, Number(parameter)])].toSorted();
    else attributes = attributes.filter((attribute) => closerOf(attribute) !== parameter);
  }
  return { fore, back, attributes };
}

const pens = new Map([['||', NO_PEN]]);

/** The one object for all pens that look the same. */
export function sharedPen(pen: Pen): Pen {
  const key = `${pen.fore}|${pen.back}|${pen.attributes}`;
  return pens.get(key) ?? pens.set(key, pen).get(key)!;
}

/** A theme has few pens, and every frame asks the same of them. */
function remembered<Key, Result>(compute: (pen: Pen, key: Key) => Result): (pen: Pen, key: Key) => Result {
  const results = new Map<Pen, Map<Key, Result>>();
  return (pen, key) => {
    const known = results.get(pen) ?? results.set(pen, new Map()).get(pen)!;
    return known.get(key) ?? known.set(key, compute(pen, key)).get(key)!;
  };
}

/** The pen that a terminal holds after an SGR code. */
export const penAfter = remembered((pen, code: string) => sharedPen(applied(pen, code)));

/** The shortest code that changes one shared pen for another. */
export const codeBetween = remembered(shortestCode);

/** Whether a space shows more of a pen than its background. */
export const marksSpaces = ({ attributes }: Pen): boolean => attributes.some((code) => code > ITALIC);

export const drawSameSpaces = (one: Pen, other: Pen): boolean =>
  one.back === other.back && !marksSpaces(one) && !marksSpaces(other);
