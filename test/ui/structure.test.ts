import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/sandbox.ts';

const UI = join(ROOT, 'src/ui');
const TEXTS = new Map(
  readdirSync(UI, { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => [name, readFileSync(join(UI, name), 'utf8')]),
);

const importsOf = (name) =>
  Array.from(TEXTS.get(name).matchAll(/(?:from |import\()'(\.[^']+)'/g), ([, path]) =>
    join(dirname(name), path),
  );
const filesWith = (pattern) => [...TEXTS.keys()].filter((name) => pattern.test(TEXTS.get(name)));

test('no import goes round in a circle, not even of a type', () => {
  const cleared = new Set();
  const visit = (name, trail) => {
    assert.ok(!trail.includes(name), [...trail, name].join(' → '));
    if (cleared.has(name) || !TEXTS.has(name)) return;
    for (const imported of importsOf(name)) visit(imported, [...trail, name]);
    cleared.add(name);
  };
  for (const name of TEXTS.keys()) visit(name, []);
});

test("the screen leaves the index's columns alone", () => {
  assert.deepEqual(filesWith(/index\.records\b|index\/flags/), []);
});

test('React stays among the components, and they reach no state', () => {
  const drawing = filesWith(/^import (?!type).* from '(?:react|ink)'/m);
  assert.deepEqual(
    drawing.filter((name) => !name.startsWith('components/')),
    ['terminal/mount.tsx'],
  );
  assert.deepEqual(
    drawing.flatMap(importsOf).filter((path) => /^(?:state|actions|views|prompts)\//.test(path)),
    [],
  );
});
