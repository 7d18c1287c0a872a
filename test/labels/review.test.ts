import assert from 'node:assert/strict';
import { test } from 'node:test';
import { notesOn } from '../../src/analysis/notes.ts';
import { openLog } from '../../src/index.ts';
import { noteSaying } from '../../src/labels/draft.ts';
import { Labeller } from '../../src/labels/labeller.ts';
import { sightingOf } from '../../src/labels/sighting.ts';
import { at, call, calls, fakeKey, ids, label } from '../support/entries.ts';
import { LOG, sandbox } from '../support/sandbox.ts';

async function opened(t, entries = calls(3)) {
  const box = sandbox(t).project(entries);
  const log = await openLog([], { cwd: box.cwd, env: box.env });
  t.after(() => log.close());
  const said = async (id) => (await log.get(id)).labels.map((one) => [one.actor, one.label, one.reason]);
  return { box, log, said };
}

test('notes add up, and are no verdict and no tag', (t) => {
  const box = sandbox(t).project([...calls(2), label(3, 2, 'note', { reason: 'a tag from before' })]);
  for (const text of ['too long', `leaks ${fakeKey('ghp_', 36)}`])
    box.run(['label', 'int-1', '--note', text]);
  assert.equal(box.list()[0].verdict, null);
  assert.deepEqual(
    box.json(['notes', '--json']).map((note) => [note.entry.id, note.label, note.text.split(' [')[0]]),
    [
      ['int-1', null, 'too long'],
      ['int-1', null, 'leaks'],
    ],
  );
  assert.equal(box.json(['notes', '--all', '--json'])[0].label, 'note');
  assert.deepEqual(box.json(['stats', '--json'])[0].tags, { note: 1 });
  assert.match(box.run(['notes']).stdout, /^int-1 .*prompt 1.*\n +note · dev: too long\n/);
  box.run(['label', '-', '--label', 'wordy'], { input: box.run(['notes', '--json']).stdout });
  assert.deepEqual(ids(box.list('-q', 'label:wordy')), ['int-1']);
});

test('what cannot be written is refused, and the log is left alone', (t) => {
  const box = sandbox(t).project([call(1), label(2, 1, 'slow')]);
  const before = box.read(LOG);
  for (const [args, message] of [
    [['label', 'int-1', '--note', ' '], /the note is empty/],
    [['label', 'int-1', '--note', 'x', '--label', 'bad'], /cannot be used with/],
    [['label', 'int-1', '--label', 'slow', '--ruling'], /a ruling is good or bad/],
    [['label', 'int-1', '--label', 'slow', '--remove'], /no label "slow" by dev/],
    [['tags', 'rename', 'slow', 'late'], /dev has no tag "slow"/],
    [['tags', 'rename', 'slow', 'Good', '--actor', 'reviewer-a'], /no name for a tag/],
    [['tags', 'rename', 'slow', 'late', '--actor', 'reviewer-a', '--read-only'], /read-only/],
    [['tags', 'rename', 'slow'], /name both tags/],
  ]) {
    const { status, stderr } = box.run(args);
    assert.equal(status, 1, args.join(' '));
    assert.match(stderr, message);
  }
  assert.equal(box.read(LOG), before);
});

test('a tag comes off in every case and however often it was given, and only your own', async (t) => {
  const mine = { actor: 'dev' };
  const given = [label(2, 1, 'Flaky', mine), label(3, 1, 'flaky', mine), label(4, 1, 'FLAKY')];
  const { box, log, said } = await opened(t, [call(1), ...given]);
  assert.deepEqual(await log.tags(), [{ tag: 'flaky', count: 1, sessions: 0, own: 1, good: 0, bad: 0 }]);
  assert.equal(box.run(['label', 'int-1', '--label', 'flAky', '--remove']).status, 0);
  assert.deepEqual(await said('int-1'), [['reviewer-a', 'FLAKY', undefined]]);
});

test('a note can be reworded, and blind review hides the rest', async (t) => {
  const theirs = [
    label(3, 1, 'note', { reason: 'theirs', extra: { note: true } }),
    label(4, 1, 'bad', { reason: 'ruled', extra: { ruling: true } }),
  ];
  const store = await sandbox(t)
    .project([...calls(2), ...theirs])
    .store();
  const [labeller, { index }] = [await Labeller.open(store, {}), store];
  const records = ['int-1', 'int-2'].map((id) => index.find(id));
  const one = sightingOf(index, records[0]);
  labeller.label([one], noteSaying('first'));
  labeller.label([one], noteSaying('secnod'));
  labeller.label([one], { ...noteSaying('second'), amends: true });
  const texts = () => notesOn(index, records).map(({ link }) => link.reason);
  index.labels.hideOthersFrom('dev');
  assert.deepEqual([texts(), index.verdictOf(records[0])], [['first', 'second'], null]);
  labeller.label([one], { label: 'good' });
  assert.deepEqual([texts(), index.verdictOf(records[0])], [['theirs', 'ruled', 'first', 'second'], 'bad']);
});

test('a rename merges, keeps reasons and what was judged, and is undone whole', async (t) => {
  const ahead = label(9, 1, 'Flaky', { actor: 'dev', reason: 'retries', created_at: at(1e10) });
  const { box, log, said } = await opened(t, [...calls(3), ahead]);
  await log.label('int-1', 'flakey', { reason: 'sleeps' });
  await log.label('int-2', 'FLAKEY');
  await log.label('int-3', 'flakey', { actor: 'ben' });
  box.write(LOG, box.read(LOG).replace('response 2', 'another answer'));
  const state = async () => [await said('int-1'), await said('int-2'), await said('int-3')];
  const before = await state();

  const written = await log.renameTag('flakey', 'flaky');
  assert.deepEqual(await state(), [
    [['dev', 'flaky', 'sleeps\nretries']],
    [['dev', 'flaky', undefined]],
    [['ben', 'flakey', undefined]],
  ]);
  assert.deepEqual(ids(await log.query('is:changed')), ['int-2']);
  await log.undo(written);
  assert.deepEqual(await state(), before);
});

test('the latest ruling is the verdict in flags, queries and datasets, until it is taken off', async (t) => {
  const { box, log } = await opened(t);
  await log.label('int-1', 'good', { actor: 'ana', reason: 'fine' });
  await log.label('int-1', 'bad', { actor: 'ben', reason: 'rude', correction: 'better' });
  const answers = () =>
    box.json(['export', '--format', 'sft']).map(({ messages }) => messages.at(-1).content);
  const found = async (query) => (await log.query(query)).length;
  await log.label('int-1', 'bad', { actor: 'ben', ruling: true });
  assert.deepEqual([answers(), await found('is:disputed'), await found('label:good')], [['better'], 0, 0]);

  box.run(['label', 'int-1', '--label', 'good', '--ruling']);
  assert.match(box.run(['label', 'int-1', '--label', 'bad', '--actor', 'cy']).stderr, /a ruling stands/);
  assert.deepEqual([answers(), (await log.stats()).rulings], [['response 1'], 1]);
  assert.deepEqual(
    (await log.notes('', { all: true })).map(({ text, overruled }) => `${text} ${overruled}`),
    ['fine false', 'rude true'],
  );
  await log.unlabel('int-1', 'good', { ruling: true });
  assert.equal((await log.get('int-1')).verdict, 'disputed');
});
