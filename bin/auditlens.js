#!/usr/bin/env node
// Runs the bundle from V8's code cache, which saves a fifth of a start, where that is safe.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');
const { readCodeCache } = require('./code-cache.js');

const dist = join(__dirname, '..', 'dist');
const filename = join(dist, 'cli.js');
const source = readFileSync(filename);
const script = new Script(source.toString(), {
  filename,
  cachedData: readCodeCache(join(dist, 'cli.cache'), source),
});
script.runInThisContext()(require, dist, () => import('../dist/ink-screen.js'));
