import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { seeded } from '../support/random.ts';

const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const UPPER = LOWER.toUpperCase();
const DIGITS = '0123456789';
const ALNUM = LOWER + UPPER + DIGITS;
const ALPHABETS = {
  a: ALNUM,
  b: `${ALNUM}+/`,
  d: DIGITS,
  h: `${DIGITS}abcdef`,
  l: LOWER + DIGITS,
  u: UPPER + DIGITS,
  w: `${ALNUM}_-`,
};
const WORDS = ['Tiger', 'maple', 'Harbor', 'velvet', 'Orbit', 'Winter', 'falcon', 'MyDb'];

/**
 * The samples of a file, one a line. `‹a32›` is 32 random characters of an alphabet above, `‹p›` a password as
 * people choose them, and `‹login›` a user and password in base64. `«…»` is the secret, and `⏎` a line break.
 * A line that begins with `json ` is a value.
 */
export function samples(file, seed) {
  const { pick, below } = seeded(seed);
  const password = () =>
    pick(WORDS) + pick(['', '_', 'Passw0rd']) + (10 + below(2020)) + pick(['', '!', 'x']);
  const draw = (_, name, length) => {
    if (name === 'p') return password();
    if (name === 'login') return btoa(`deploy:${password()}`);
    return Array.from({ length: Number(length) }, () => pick(ALPHABETS[name])).join('');
  };
  const lines = readFileSync(join(import.meta.dirname, file), 'utf8').split(/\r?\n/);
  return lines.filter(Boolean).map((line) => {
    const filled = line.replace(/‹([a-z]+)(\d*)›/g, draw).replaceAll('⏎', '\n');
    const text = filled.replace(/[«»]/g, '');
    return {
      line,
      secret: /«([^]*)»/.exec(filled)?.[1],
      value: text.startsWith('json ') ? JSON.parse(text.slice(5)) : text,
    };
  });
}

/** Whether the start or the end of a secret is still to be seen. */
export function leaks(secret, value) {
  const text = (typeof value === 'string' ? value : JSON.stringify(value)).replace(
    /\[REDACTED:[\w-]+\]/g,
    '',
  );
  return text.includes(secret.slice(0, 10)) || text.includes(secret.slice(-8));
}
