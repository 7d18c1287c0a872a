import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { clueScanner } from '../../src/secrets/clues.ts';
import { mayHoldSecret, redact, redactSurely } from '../../src/secrets/redact.ts';
import { call, fakeKey } from '../support/entries.ts';
import { leaks, samples } from './samples.ts';

const drawn = (file) => [1, 2, 3].flatMap((seed) => samples(file, seed));
const SECRETS = drawn('secrets.txt');
const HARMLESS = drawn('harmless.txt');
const linesOf = (list) => [...new Set(list.map(({ line }) => line))];

for (const net of [redact, redactSurely]) {
  test(`${net.name} takes out every sample of a secret`, () =>
    assert.deepEqual(linesOf(SECRETS.filter(({ secret, value }) => leaks(secret, net(value)))), []));

  test(`${net.name} gives every harmless sample back as it is`, () =>
    assert.deepEqual(linesOf(HARMLESS.filter(({ value }) => net(value) !== value)), []));

  test(`${net.name} leaves a big integer alone`, () => {
    const value = { password: 2n ** 70n, list: [1n] };
    assert.equal(net(value), value);
  });
}

test('what is only likely a secret is masked, but stored', () => {
  const values = ['MYSQL_ROOT_PASSWORD=root', `shard_key: ${fakeKey('', 32)}`, { api_key: 'ollama' }];
  assert.equal(redactSurely(values), values);
  for (const value of values) assert.match(JSON.stringify(redact(value)), /REDACTED/);
});

const piece = fc
  .tuple(
    fc.constantFrom(
      ...[...SECRETS, ...HARMLESS].map(({ value }) => value).filter((value) => typeof value === 'string'),
    ),
    fc.nat(60),
    fc.nat(2),
  )
  .map(([text, at, part]) => [text, text.slice(0, at), text.slice(at)][part]);
const texts = fc
  .array(fc.tuple(piece, fc.constantFrom('', ' ', '\n', '\t', '"', '\\n', '\b', '\x1b[1m', 'é', '&', '<')), {
    maxLength: 3,
  })
  .map((pieces) => pieces.flat().join(''));
const words = fc.constantFrom(
  'name',
  'value',
  'auth',
  'pass',
  'DB_PASSWORD',
  'cookie',
  '--token',
  'mysql',
  '-pTiger42',
  'kty',
  'd',
  fakeKey(''),
);
const { values } = fc.letrec((tie) => ({
  values: fc.oneof(
    { maxDepth: 2 },
    texts,
    words,
    fc.array(tie('values'), { maxLength: 3 }),
    fc.dictionary(fc.oneof(words, piece), tie('values'), { maxKeys: 3, noNullPrototype: true }),
  ),
}));
const RUNS = { seed: 11, numRuns: 3000 };

test('redacting twice changes nothing more', () =>
  fc.assert(
    fc.property(values, fc.constantFrom(redact, redactSurely), (value, net) => {
      const once = net(value);
      assert.deepEqual(net(once), once);
    }),
    RUNS,
  ));

const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
/** As JavaScript, Go, Python and PHP write JSON, and with a letter escaped for no reason. */
const SPELLINGS = [
  (json) => json,
  (json) => json.replace(/[<>&]/g, escaped),
  (json) => json.replace(/[^ -~]/g, escaped),
  (json) => json.replaceAll('/', '\\/'),
  (json) => json.replace(/[sk]/g, escaped),
];

test('a line that is passed through unparsed holds nothing to redact', () =>
  fc.assert(
    fc.property(values, fc.constantFrom(...SPELLINGS), (value, spell) => {
      if (redact(value) !== value) assert.ok(mayHoldSecret(spell(JSON.stringify(value))));
    }),
    RUNS,
  ));

test('an ordinary line is passed through unparsed', () => {
  const extra = { input_tokens: 12, author: 'bob', note: 'The key point: all tests pass. <done> & more' };
  const json = JSON.stringify(call(1, { created_at: '2026-01-01T10:00:17Z', extra }));
  assert.equal(mayHoldSecret(SPELLINGS[1](json)), false);
});

test('each of 220,000 secrets in one text is replaced', () => {
  let count = 0;
  const clean = redactSurely(`${fakeKey('ghp_')} DB_PASS=Tiger42x\n`.repeat(110_000), () => count++);
  assert.equal(count, 220_000);
  assert.ok(clean === '[REDACTED:github-token] DB_PASS=[REDACTED:secret]\n'.repeat(110_000));
});

test('the scanner finds the clues that a plain search finds', () => {
  const owners = [['ab', 'aQ.'], ['Q.'], ['1ab', 'qqq1']].map((clues) => ({ clues }));
  const patternOf = (clue) =>
    new RegExp(clue.replace(/[a-z.]/g, (letter) => `[${letter}${letter.toUpperCase()}]`));
  const scan = clueScanner(owners);
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'abABqQ1.n') }), (start) => {
      const text = `${start}x`;
      assert.deepEqual(
        scan(text),
        owners.filter(({ clues }) => clues.some((clue) => patternOf(clue).test(text))),
      );
    }),
    RUNS,
  );
});
