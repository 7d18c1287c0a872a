// What the structure of a JSON value says of the texts in it.
import type { JsonObject } from '../text/json.ts';
import type { Certainty } from './finder.ts';
import { judge } from './judge.ts';
import { holdsSession, isCommonWord, isPlaceholder } from './looks.ts';
import { type Meaning, meaningOf } from './names.ts';

/** The name under which a value stands. */
export interface Naming {
  name: string;
  meaning: Meaning;
}

function named(name: string): Naming | undefined {
  const meaning = meaningOf(name);
  return meaning && { name, meaning };
}

/** Further down from a name, only what looks random is taken for its secret. */
const weakened = ({ name, meaning }: Naming): Naming => ({
  name,
  meaning: meaning === 'password' || meaning === 'key' ? 'token' : 'doubtful',
});

export function namingOf(object: JsonObject, key: string, above: Naming | undefined): Naming | undefined {
  if (key === 'value' || key === 'Value') {
    // Headers and variables are often kept as `{ name, value }`.
    const name = object.name ?? object.key ?? object.Name ?? object.Key;
    return (
      (typeof name === 'string' && /^[\w./-]+(?: [a-z]+)?$/i.test(name.slice(0, 128))
        ? named(name)
        : undefined) ?? above
    );
  }
  // The private parts of a JSON Web Key.
  if (typeof object.kty === 'string' && /^(?:[dkpq]|d[pq]|qi)$/.test(key))
    return { name: key, meaning: 'token' };
  const own = named(key);
  if (own || !above) return own;
  return /(?:^|_)id$|Id$|^(?:name|type|url|path)$/.test(key) ? undefined : weakened(above);
}

/** Headers are also kept as pairs, and a flag's value follows it. A list of words looks the same. */
export function namingAfter(item: unknown): Naming | undefined {
  const naming = typeof item === 'string' && /^[\w-]{1,64}$/.test(item) ? named(item) : undefined;
  return naming && (/^--|^authorization$/i.test(naming.name) ? naming : weakened(naming));
}

/** Whether a value is a secret as a whole, by its name. */
export function judgeMember({ name, meaning }: Naming, value: unknown): Certainty | undefined {
  if (typeof value === 'number') return meaning === 'password' && value >= 1000 ? 'sure' : undefined;
  if (typeof value !== 'string') return undefined;
  if (/cookies?$/i.test(name)) return holdsSession(value) ? 'sure' : undefined;
  if (isCommonWord(value) || isPlaceholder(value.slice(0, 256))) return undefined;
  if (/authorization$/i.test(name)) {
    const credential = /^(?:[\w-]{1,24} )?(\S+)$/.exec(value.slice(0, 256))?.[1];
    if (credential === undefined || isPlaceholder(credential)) return undefined;
    return /^basic /i.test(value) ? 'sure' : (judge('token', credential, 'setting') ?? 'likely');
  }
  const isVariable = name === name.toUpperCase() && name !== 'PWD';
  const certainty = judge(meaning, value, isVariable ? 'setting' : 'literal');
  return (
    certainty ?? (value.length < 4 && (meaning === 'password' || meaning === 'key') ? 'likely' : undefined)
  );
}
