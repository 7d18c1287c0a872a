import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mayHoldSecret, redact } from '../../src/secrets/redact.ts';
import { fakeKey } from '../support/entries.ts';

const BODY = fakeKey('', 16);
const pem = (edge) => `-----${edge} RSA PRIVATE ${'KEY'}-----`;

const SECRETS = {
  'openai-key': [fakeKey('sk-', 48), fakeKey('sk-proj-', 80)],
  'anthropic-key': [fakeKey('sk-ant-api03-', 90)],
  'google-key': [fakeKey('AIza', 35)],
  'aws-key': [`AKIA${BODY.toUpperCase()}`],
  'github-token': [fakeKey('ghp_', 36), fakeKey('github_pat_', 70)],
  'slack-token': [fakeKey('xoxb-1234-', 24)],
  jwt: [['eyJ', 'eyJ', ''].map((start) => fakeKey(start, 20)).join('.')],
  'private-key': [
    `${pem('BEGIN')}\n${fakeKey('', 64)}\n${BODY}==\n${pem('END')}`,
    `${pem('BEGIN')}\\n${fakeKey('', 64)}`,
  ],
};

for (const [name, secrets] of Object.entries(SECRETS)) {
  test(`${name} is replaced wherever it stands`, () => {
    for (const secret of secrets)
      assert.equal(
        redact(`use "${secret}", then\\n${secret}`),
        `use "[REDACTED:${name}]", then\\n[REDACTED:${name}]`,
      );
  });
}

for (const [text, expected] of [
  [`curl -H "Authorization: Bearer ${BODY}"`, 'curl -H "Authorization: Bearer [REDACTED:authorization]"'],
  ['postgres://app:p@ss:w0rd@db.example/shop', 'postgres://app:[REDACTED:password]@db.example/shop'],
  [`AWS_SECRET_ACCESS_KEY=${fakeKey('')} make`, 'AWS_SECRET_ACCESS_KEY=[REDACTED:secret] make'],
  [`{"api_key": "${BODY}"}`, '{"api_key": "[REDACTED:secret]"}'],
]) {
  test(`only the secret goes from ${expected}`, () =>
    assert.deepEqual([redact(text), redact(expected)], [expected, expected]));
}

test('sensitive names are found at any depth', () => {
  const extra = {
    a: [{ headers: { Authorization: 'anything', 'x-api-key': ['one'] } }],
    db_password: 1234,
    max_tokens: 5,
    token: 'the',
  };
  const mark = '[REDACTED:secret]';
  assert.deepEqual(redact(extra), {
    ...extra,
    a: [{ headers: { Authorization: mark, 'x-api-key': [mark] } }],
    db_password: mark,
  });
});

test('hashes, ids, code and prose about tokens are never touched', () => {
  const harmless = {
    texts: [
      `sha256 ${'9f86d081884c7d65'.repeat(4)} and 550e8400-e29b-41d4-a716-446655440000`,
      'Bearer authentication is used; the token: expires hourly. Authorization: Bearer $TOKEN',
      'task-management-system-design-document, sk-learn-model-selection-notes',
      'const password = getPassword1(); api_key = process.env.API_KEY2; secret: required',
      'ssh://git@host:22/repo and https://user:${PASS}@host and http://localhost:3000/@me',
    ],
    input_tokens: 'many',
    next_page_token: 'abc123def456',
    PWD: '/srv/app',
  };
  assert.equal(redact(harmless), harmless);
});

const RANDOM = fakeKey('', 32);

test('secrets are found in the forms that tool output and settings take', () => {
  const key = `${pem('BEGIN')}\n${RANDOM}${RANDOM}\n${pem('END')}`;
  const texts = [
    ...['   2\t', '-', '> ', 'key.pem:'].map((prefix) => key.replace(/^/gm, prefix)),
    JSON.stringify(JSON.stringify(key)),
    ...[
      '\x1b[32mghp_abcd',
      'key%3Dghp_abcd',
      'api_key   = "',
      "'api_key' => '",
      'VAULT_TOKEN=',
      '--password ',
      'curl -u bob:',
    ].map((start) => start + RANDOM),
    ...[
      'curl -s \\\n -su bob:',
      '{"Cookie": "sid=',
      'os.environ["API_KEY"] = "',
      '**Password:** ',
      'DB_PASSWORD=ab1&',
    ].map((start) => start + RANDOM),
    ...['Authorization: ', 'Cookie: session=', 'password="abcd1234&', 'DB_PASS='].map(
      (start) => start + RANDOM,
    ),
    ...['postgres://u:ab#', 'https://'].map((start) => `${start}${RANDOM}@host`),
  ];
  const values = [
    [['x-api-key', RANDOM]],
    { name: 'API_KEY', value: RANDOM },
    { api_key: { prod: RANDOM } },
    { auth: RANDOM },
  ];
  for (const value of [...texts, ...values])
    assert.ok(!JSON.stringify(redact(value)).includes(RANDOM), JSON.stringify(value));
});

test('a name followed by another name, a path or a time is no secret', () => {
  const texts = [
    'privateKey: Uint8Array',
    'private_key: Ed25519PrivateKey',
    'password = sha256_hash',
    'secret: k8s-db-credentials',
    'password: src/auth/v2.ts',
  ];
  const harmless = [
    ...texts,
    '/etc/passwd:1:root:x:0:0',
    'Client(api_key=openai_key_v2)',
    '--private-key /Users/me/.ssh/id_ed25519',
    'curl x && docker run -u 1000:1000 img',
    { authorization: 'denied' },
    'http://localhost:3000,admin@example.com',
    { credentials: 'include', has_password: 'yes', invalid_token: 'expired' },
  ];
  assert.deepEqual(redact(harmless), harmless);
});

test('a value of many megabytes does not overflow a pattern', () => {
  for (const start of ['password=a1', 'ghp_'])
    assert.match(redact(start + 'b'.repeat(1e7)).slice(0, 30), /REDACTED/);
});

test("Markdown's escapes hide no secret", () => {
  for (const prefix of ['ghp\\_', 'sk\\-ant\\-', 'API\\_KEY=']) {
    const text = `use ${prefix}${'aB3dE6gH9jK2mN5pQ8sT'.repeat(2).slice(0, 36)} in my\\_job`;
    assert.match(redact(text), /^use (?:API\\_KEY=)?\[REDACTED:[\w-]+\] in my\\_job$/);
    assert.ok(mayHoldSecret(JSON.stringify(text)));
    assert.doesNotMatch(redact(JSON.stringify({ text })), /aB3dE/);
  }
});

test('a colour code hides no secret', () => {
  const value = 'ZqxKvLmWpRt9';
  const red = (text) => `\x1b[01;31m\x1b[K${text}\x1b[m\x1b[K`;
  for (const [text, expected] of [
    [
      `\x1b[34;1m"password"\x1b[0m: \x1b[0;32m"${value}"\x1b[0m`,
      '\x1b[34;1m"password"\x1b[0m: \x1b[0;32m"[REDACTED:secret]"\x1b[0m',
    ],
    [`DB_${red('PASS')}WORD=${red(value)} ok`, `DB_${red('PASS')}WORD=${red('[REDACTED:secret]')} ok`],
  ]) {
    assert.equal(redact(text), expected);
    assert.ok(mayHoldSecret(JSON.stringify(text)));
    assert.ok(!redact(JSON.stringify({ text })).includes(value));
  }
  assert.equal(redact(`${red('ghp_')}${value.repeat(3)}`).includes(value), false);
  assert.equal(redact(`${red('PASS')} test/password.test.ts`).includes('REDACTED'), false);
});

test('a quoted value on the line after its name is found, and a key there is left', () => {
  for (const text of ['{"password":\n  "ZqxKvLmWpRt9"}', "const apiKey =\n  'ZqxKvLmWpRt9aB3dE';"]) {
    assert.doesNotMatch(redact(text), /ZqxK/);
    assert.ok(mayHoldSecret(JSON.stringify(text)));
  }
  const nested = 'password:\n  "minLength8Chars": true';
  assert.equal(redact(nested), nested);
});
