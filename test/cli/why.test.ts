import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { authoring, SYNC, write } from '../support/authoring.ts';
import { change, fakeKey } from '../support/entries.ts';

test("why tells the request, the words, the edit and the evidence from this project's transcripts", (t) => {
  const { box, commit, session } = authoring(t);
  const key = fakeKey('ghp_', 36);
  const text = `${'// filler\n'.repeat(30)}const token = '${key}';\n${SYNC}`;
  const path = session('work', 0, [write('a.ts', text)], {
    cwd: box.cwd,
    prompt: `Sync \x1b[2Jorders with ${key}`,
  });
  box.write(`${box.home}/.claude/projects/${box.cwd.replace(/\W/g, '-')}/work.jsonl`, readFileSync(path));
  const hash = commit(600, 'Sync', { 'a.ts': text });
  const { stdout, stderr } = box.run(['why', 'a.ts:33']);
  assert.equal(stderr, '');
  assert.match(stdout, /Session work.*\n\nRequest\nSync .*\n\nThe agent said\nStep 1 of work\.\n\nEdit\n/);
  assert.match(
    stdout,
    /lines above\n[^]*const orders[^]*\nthis call wrote the line in a\.ts, 9 min 58 s before commit/,
  );
  const json = box.run(['why', 'a.ts:33', '--json']).stdout;
  for (const printed of [stdout, json, box.run(['why', 'a.ts']).stdout])
    assert.ok(printed.includes('orders with') && !printed.includes(key) && !printed.includes('\x1b'));
  assert.ok(box.run(['why', 'a.ts:33', '--reveal']).stdout.includes(key));
  const [{ id }] = box.list('--transcripts', '-q', 'tool:Write');
  assert.equal(JSON.parse(json).causes[0].entry_id, id);

  box.project([change(700, 'bd-1', 'closed', `Done in commit ${hash.slice(0, 8)}, after 3f818d5`)]);
  const [{ causes, note }] = box.json(['why', 'int-700', '--json']);
  assert.deepEqual([causes[0].entry_id, note], [id, '3f818d5: this clone does not have it']);

  rmSync(box.path('.git'), { recursive: true });
  assert.equal(box.json(['why', 'a.ts:33', '--json'])[0].causes[0].entry_id, id);
  assert.match(box.run(['why', hash]).stderr, /is not in a git repository/);
});

test('a target that cannot be traced is refused with its cause', (t) => {
  const { box, commit } = authoring(t);
  commit(0, 'Start', { 'src/a.ts': SYNC, binary: 'a\0b', large: 'x'.repeat(2 ** 22 + 1) });
  const refusals = {
    'src/a.ts:9': /has only 8 lines/,
    'src/a.ts:0': /lines count from 1/,
    'src/a.ts:5-2': /runs upwards/,
    'nowhere.ts:1': /no such file/,
    'binary:1': /not UTF-8 text/,
    'large:1': /over 4 MB/,
    src: /it is a folder/,
    '3f818d5': /no file 3f818d5, and this clone has no such commit/,
    '--output=made': /no file --output=made/,
  };
  for (const [target, message] of Object.entries(refusals)) {
    const { status, stderr } = box.run(['why', '--', target]);
    assert.equal(status, 1, target);
    assert.match(stderr, message);
  }
  assert.equal(box.git('status', '--porcelain'), '');
  assert.match(box.run(['why', 'src/a.ts:1']).stdout, /No session is named: no transcript is open/);
});
