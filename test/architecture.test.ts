import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from './support/sandbox.ts';

const LAYERS =
  'text model io secrets formats signals write index cache ingest labels query analysis export render library cli demo ui'.split(
    ' ',
  );

const SOURCES = readdirSync(join(ROOT, 'src'), { recursive: true })
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => {
    const text = readFileSync(join(ROOT, 'src', name), 'utf8');
    const named = Array.from(text.matchAll(/(?:from |import\()'([^']+)'/g), ([, path]) => path);
    return { name, text, imports: named.map((path) => (path[0] === '.' ? join(dirname(name), path) : path)) };
  });

const layerOf = (path) => LAYERS.indexOf(path.split('/')[0]);

test('a folder imports only from those before it, and only ui/ imports Ink', () => {
  const wrong = SOURCES.filter(({ name }) => name.includes('/')).flatMap(({ name, imports }) =>
    imports
      .filter((path) => layerOf(/^(?:ink|react)$/.test(path) ? 'ui' : path) > layerOf(name))
      .map((path) => `${name} imports ${path}`),
  );
  assert.deepEqual(wrong, []);
});

test('no import goes round in a circle, not even of types', () => {
  const imports = new Map(SOURCES.map((source) => [source.name, source.imports]));
  const done = new Set();
  const visit = (name, trail) => {
    assert.ok(!trail.includes(name), [...trail.slice(trail.indexOf(name)), name].join(' → '));
    if (!done.has(name)) for (const next of imports.get(name) ?? []) visit(next, [...trail, name]);
    done.add(name);
  };
  for (const name of imports.keys()) visit(name, []);
});

test('columns are private to the index', () => {
  const outside = SOURCES.filter(({ name }) => !name.startsWith('index/'));
  const peeks = ({ text, imports }) =>
    /index\.records\b/.test(text) || imports.some((path) => /^index\/(?:flags|records)\.ts$/.test(path));
  assert.deepEqual(
    outside.filter(peeks).map(({ name }) => name),
    [],
  );
});

test("a format's folder is known to the registry alone, and to commands that are its own", () => {
  const registry = SOURCES.find(({ name }) => name === 'formats/registry.ts');
  const folders = registry.imports.map(dirname).filter((folder) => folder !== 'formats');
  const naming = SOURCES.filter(({ name, imports }) =>
    imports.some((path) => folders.includes(dirname(path)) && dirname(path) !== dirname(name)),
  );
  assert.deepEqual(naming.map(({ name }) => name).toSorted(), [
    'cli/bearagent.ts',
    'cli/commands/events.ts',
    'cli/commands/inspect.ts',
    'formats/registry.ts',
    'library/recording.ts',
  ]);
});
