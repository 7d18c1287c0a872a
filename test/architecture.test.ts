import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from './support/sandbox.ts';

const LAYERS =
  'text model io secrets formats write index ingest labels query analysis export render library cli demo ui'.split(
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
