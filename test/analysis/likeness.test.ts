import assert from 'node:assert/strict';
import { test } from 'node:test';
import { errorTextOf, likenessOf, sharedPart } from '../../src/model/likeness.ts';

test('failures that differ only in a path are alike', () => {
  const texts = ['src/a.ts', 'lib/b.ts'].map((path) =>
    errorTextOf({ exitCode: 2, body: { type: 'tool-call', output: `one\nrg: ${path}: No such file\ntwo` } }),
  );
  assert.equal(likenessOf(texts[0]), likenessOf(texts[1]));
  assert.equal(sharedPart(texts), 'rg: … No such file');
});
