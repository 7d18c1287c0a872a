// JSON that keeps what `JSON.parse` would round or refuse. An integer too long for a double is a bigint,
// and the `NaN` and `Infinity` that Python writes are those words as text.

/** Starts the text that stands in for a bigint on its way through the built-in functions. */
const STAND_IN = `\ufdd0${Math.random().toString(36).slice(2)}`;
const WRITTEN_STAND_IN = new RegExp(`"${STAND_IN}(-?\\d+)"`, 'g');
const TOKEN = /\\.|"|NaN|-?Infinity|-?\d[\d.eE+-]*/g;
/** A record nested deeper than this is refused anyway. */
const DEEPEST = 300;

/** Whether a value has no number that was rounded, and nothing further down than so many levels. */
function isUsual(value: unknown, levels: number): boolean {
  if (typeof value === 'number') return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  if (typeof value !== 'object' || value === null) return true;
  if (levels === 0) return false;
  if (Array.isArray(value)) return value.every((item) => isUsual(item, levels - 1));
  for (const key in value) {
    const member = (value as Record<string, unknown>)[key];
    if (typeof member !== 'string' && !isUsual(member, levels - 1)) return false;
  }
  return true;
}

/** The quick way, which nearly always does. Undefined for anything that is not plain JSON within so many levels. */
export function parseUsual(json: string, levels: number): unknown {
  try {
    const value: unknown = JSON.parse(json);
    return isUsual(value, levels) ? value : undefined;
  } catch {
    return undefined;
  }
}

function parseUnusual(json: string): unknown {
  let isInString = false;
  const usual = json.replace(TOKEN, (token) => {
    if (token === '"') isInString = !isInString;
    if (isInString) return token;
    if (/^-?[NI]/.test(token)) return `"${token}"`;
    return /^-?[1-9]\d*$/.test(token) && !Number.isSafeInteger(Number(token))
      ? `"${STAND_IN}${token}"`
      : token;
  });
  return JSON.parse(usual, (_key, value: unknown) =>
    typeof value === 'string' && value.startsWith(STAND_IN) ? BigInt(value.slice(STAND_IN.length)) : value,
  );
}

/** Throws on anything else that is not JSON. */
export function parseJson(json: string): unknown {
  try {
    const value: unknown = JSON.parse(json);
    if (isUsual(value, DEEPEST)) return value;
  } catch (error) {
    if (!/NaN|Infinity/.test(json)) throw error;
  }
  return parseUnusual(json);
}

export function toJson(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, undefined, indent);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    const standIn = (_key: string, member: unknown): unknown =>
      typeof member === 'bigint' ? STAND_IN + member : member;
    return JSON.stringify(value, standIn, indent).replace(WRITTEN_STAND_IN, '$1');
  }
}

/** A value as `JSON.parse` would have given it. Without a bigint in it, the value itself comes back. */
export function rounded<Value>(value: Value): Value {
  const holdsBigint = (member: unknown): boolean =>
    typeof member === 'bigint' ||
    (typeof member === 'object' && member !== null && Object.values(member).some(holdsBigint));
  return holdsBigint(value) ? (JSON.parse(toJson(value)) as Value) : value;
}
