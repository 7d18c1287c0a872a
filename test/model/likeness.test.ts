import assert from 'node:assert/strict';
import { test } from 'node:test';
import { errorTextOf } from '../../src/model/error-text.ts';
import { likenessOf, sharedPart } from '../../src/model/likeness.ts';

test('texts that differ only in their particulars are alike, and show what they share', () => {
  for (const [shared, ...texts] of [
    [
      'rg: …: No such file or directory',
      'rg: src/a.ts: No such file or directory',
      'rg: tests: No such file or directory',
    ],
    ['Found … error.', 'Found 1 error.', 'Found 12 errors.'],
    ['Fixed in …', 'Fixed in 3fa9c21', 'Fixed in deadbeef'],
    ['Duplicate of …', 'Duplicate of shop-abc', 'Duplicate of shop-a3f.2'],
    ['Expired …', 'Expired Mon Jan 4 12:00:01', 'Expired 2026-08-24T09:15:02Z'],
    ['Timed out after …', 'Timed out after 30 seconds', 'Timed out after 2m'],
    ['Assigned to …', 'Assigned to Ana', 'Assigned to Bo'],
    ['KeyError: …', "KeyError: 'repo'", "KeyError: 'two words'"],
    ['zsh: command not found: …', 'zsh: command not found: go', 'zsh: command not found: yq'],
    ['(fail) …', '(fail) adds numbers', '(fail) parses'],
    ['Cannot open …', 'Cannot open C:\\shop\\a.txt', 'Cannot open https://example.com/a?b=1'],
    ['Done.', 'Done.', 'done'],
    ['…秒でタイムアウト', '30秒でタイムアウト', '5秒でタイムアウト'],
  ]) {
    assert.equal(likenessOf(texts[0]), likenessOf(texts[1]), texts[0]);
    assert.equal(sharedPart(texts), shared);
  }
  assert.equal(sharedPart(['a 1', 'a 1']), 'a 1');
});

test('unlike causes stay apart', () => {
  for (const [one, other] of [
    ['Request failed with status code 404', 'Request failed with status code 503'],
    ['exit code 1', 'exit code 137'],
    ["KeyError: 'a'", "TypeError: 'a'"],
    ['a.ts(1,5): error TS2322', 'a.ts(1,5): error TS2304'],
    ['read ECONNRESET', 'read ETIMEDOUT'],
    ['rate_limit_exceeded', 'content_filter'],
    ['API: rate_limit_exceeded', 'API: context_length_exceeded'],
    ['{"type":"error","message":"Overloaded"}', '{"type":"error","message":"Bad key"}'],
    ['"message": "database is locked"', '"message": "disk is full"'],
    ["can't read it, won't try", "can't write it, won't try"],
    ['30秒でタイムアウト', '30件の削除に失敗'],
    ['Fixed in 3fa9c21', 'Not fixed in 3fa9c21'],
  ])
    assert.notEqual(likenessOf(one), likenessOf(other), one);
});

const failed = (output, fields, commands = []) =>
  errorTextOf({ exitCode: 1, ...fields, body: { type: 'tool-call', output, action: { commands } } });

test('the line that says why is picked from an output', () => {
  for (const [why, output] of [
    ['--- FAIL: TestErrors (0s)', '=== RUN   TestErrors\n--- FAIL: TestErrors (0s)\nFAIL'],
    ['ValueError: no', 'Traceback (most recent call last):\n  raise ValueError("no")\nValueError: no'],
    ['a.ts(1,5): error TS2322: No', 'warning: errors ahead\n@shop/web build: a.ts(1,5): error TS2322: No'],
    ['sed: b: No such file', '12\tthrow error;\nsrc/a.ts:3:fail()\nsed: b: No such file'],
    ['Not read yet.', '<tool_use_error>Not read yet.</tool_use_error>'],
    ['fatal: no', 'Exit code 128\n\x1b[31mfatal: no\x1b[0m'],
    ['fatal: no', JSON.stringify({ exit_code: 1, output: 'one\nfatal: no' })],
    ['fatal: no', `${'line\n'.repeat(20_000)}fatal: no`],
  ])
    assert.equal(failed(output), why);
});

test("a step's own error comes before its output, unless it only repeats a line", () => {
  assert.equal(failed('fatal: no', { error: 'timed out' }), 'timed out');
  assert.equal(failed('no errors yet\nfatal: no', { error: 'no errors yet' }), 'fatal: no');
  assert.equal(failed('fatal: no', { exitCode: 0 }), '');
});

test('a silent failure is known by its program', () => {
  assert.equal(failed('', {}, ['cd src && rg zebra']), 'rg: exit code 1 with no error message');
  assert.equal(failed('a\nb\nc\nd', {}, ['ls; rg zebra']), 'exit code 1 with no error message');
});
