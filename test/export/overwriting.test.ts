import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, renameSync, watch } from 'node:fs';
import { open } from 'node:fs/promises';
import { test } from 'node:test';
import { exportToFile } from '../../src/export/export.ts';
import { parseStrictly } from '../../src/query/parse.ts';
import { selectAll } from '../../src/query/select.ts';
import { calls, jsonLines, label } from '../support/entries.ts';
import { BIN, sandbox } from '../support/sandbox.ts';
import { exchangeRow, page, runEvents } from '../support/stores.ts';
import { claudeTurn } from '../support/transcripts.ts';

const reviewed = (t, count = 20) =>
  sandbox(t).project(calls(count).flatMap((entry, at) => [entry, label(count + 1 + at, at + 1, 'good')]));
const exportTo = (box, format, name, ...more) => box.run(['export', '--format', format, '-o', name, ...more]);

function assertRefused(box, format, name, ...more) {
  const contents = () => readdirSync(box.cwd).map((file) => file === '.beads' || [file, box.read(file)]);
  const before = contents();
  const { status, stderr } = exportTo(box, format, name, ...more);
  assert.match(stderr, /never overwritten; name another output file/);
  assert.deepEqual([status, contents()], [1, before]);
}

const RECORDS = {
  transcript: jsonLines(claudeTurn(0, 'go', 'ls')),
  dump: JSON.stringify([{ model: 'audit.log', pk: 1, fields: exchangeRow(1) }], undefined, 2),
  pages: jsonLines(page(runEvents(1))),
  dataset: jsonLines([{ messages: [{ role: 'user', content: 'by hand' }] }]),
};

test('a file that is no export is never replaced', (t) => {
  const box = reviewed(t);
  for (const [name, text] of Object.entries({ ...RECORDS, notes: 'mine' }))
    assertRefused(box, 'sft', box.write(name, text));
});

test('an export is replaced, even after a move, until it is added to or labelled', (t) => {
  const box = reviewed(t);
  box.write('out', '');
  for (const format of ['markdown', 'csv', 'sft', 'jsonl'])
    assert.equal(exportTo(box, format, 'out').status, 0);
  renameSync(box.path('out'), box.path('moved'));
  assert.equal(exportTo(box, 'csv', 'moved').status, 0);
  box.append('moved', 'my note\r\n');
  assertRefused(box, 'csv', 'moved');
  exportTo(box, 'jsonl', 'out');
  box.write('out.labels.jsonl', [label(99, 1, 'bad')]);
  assertRefused(box, 'jsonl', 'out');
});

test('an export that is not on record is replaced if the new one has all its lines', (t) => {
  const box = reviewed(t);
  box.write('out', box.run(['export', '--format', 'sft', '-q', 'id:int-1,int-2']).stdout);
  assertRefused(box, 'sft', 'out', '-q', '-id:int-1');
  assert.equal(exportTo(box, 'sft', 'out').status, 0);
  assert.equal(box.entries('out').length, 20);
});

test('neither half of a split is replaced if one may not be', (t) => {
  const box = reviewed(t);
  exportTo(box, 'sft', 'set.jsonl', '--split', '0.5');
  box.append('set.test.jsonl', RECORDS.dataset);
  assertRefused(box, 'kto', 'set.jsonl', '--split', '0.5');
});

test('a yes replaces an annotated report, but no records', async (t) => {
  const box = reviewed(t);
  const store = await box.store();
  const request = {
    format: 'sft',
    rows: await selectAll(store, parseStrictly('')),
    query: '',
    isConfirmed: true,
  };
  await exportToFile(store, request, box.write('report', '# Review\nMy note\n```\n{"kind":"x"}\n```\n'));
  assert.equal(box.entries('report').length, 20);
  for (const [name, text] of Object.entries(RECORDS))
    await assert.rejects(exportToFile(store, request, box.write(name, text)), /never overwritten/);
});

const start = ({ cwd, env }, format) =>
  spawn(process.execPath, [BIN, 'export', '--format', format, '-o', 'out'], { cwd, env, stdio: 'ignore' });

test('Ctrl-C leaves the old file and no draft', async (t) => {
  const box = reviewed(t, 30_000);
  exportTo(box, 'sft', 'out', '-q', 'id:int-1');
  const old = box.read('out');
  const watcher = watch(box.cwd);
  t.after(() => watcher.close());
  const child = start(box, 'kto');
  await once(watcher, 'change');
  child.kill('SIGINT');
  const [status] = await once(child, 'exit');
  assert.deepEqual([status, box.read('out'), readdirSync(box.cwd)], [130, old, ['.beads', 'out']]);
});

test('Ctrl-C stops an export into a pipe that nobody empties', async (t) => {
  const box = reviewed(t, 5000);
  execFileSync('mkfifo', [box.path('out')]);
  const child = start(box, 'jsonl');
  const pipe = await open(box.path('out'));
  t.after(() => pipe.close());
  await pipe.read(Buffer.alloc(1));
  child.kill('SIGINT');
  assert.deepEqual(await once(child, 'exit'), [null, 'SIGINT']);
});
