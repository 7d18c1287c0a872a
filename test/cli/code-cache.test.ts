import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, sandbox } from '../support/sandbox.ts';

const SPY = `
const vm = require('node:vm');
vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    console.log(options.cachedData && !this.cachedDataRejected ? 'cached' : 'compiled');
  }
};`;
const edit = (path, change) => writeFileSync(path, change(readFileSync(path)));
const pretend = (object, key) => () => `Object.defineProperty(${object}, '${key}', { value: 'other' });`;

for (const [name, expected, prepare] of [
  ['as built', 'cached', () => {}],
  ['on another release of Node', 'compiled', pretend('process.versions', 'node')],
  ['on another architecture', 'compiled', pretend('process', 'arch')],
  ['on another binary', 'compiled', () => 'process.execPath = __filename;'],
  ['with no cache', 'compiled', (dist) => rmSync(`${dist}/cli.cache`)],
  ['with an empty cache', 'compiled', (dist) => writeFileSync(`${dist}/cli.cache`, '')],
  [
    'with a garbled cache',
    'compiled',
    (dist) => edit(`${dist}/cli.cache`, (all) => all.fill(7, 999, 99_999)),
  ],
  [
    'with other source of the same length',
    'compiled',
    (dist) => edit(`${dist}/cli.js`, (all) => String(all).replace('"use strict"', "'use strict'")),
  ],
]) {
  test(`${name}, the command starts ${expected}`, (t) => {
    const box = sandbox(t);
    for (const folder of ['bin', 'dist']) cpSync(join(ROOT, folder), box.path(folder), { recursive: true });
    box.write('spy.cjs', SPY + (prepare(box.path('dist')) ?? ''));
    const args = ['--require', './spy.cjs', 'bin/auditlens.js', '--version'];
    const output = execFileSync(process.execPath, args, { cwd: box.cwd, env: box.env, encoding: 'utf8' });
    assert.match(output, new RegExp(`^${expected}\\n\\d+\\.\\d+`));
  });
}
