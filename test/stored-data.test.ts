// `fixtures/format-1` holds invented sources and what release 0.1.0 wrote about them, in a project at /srv/shop:
// verdicts, tags, reasons, corrections and undos. Those files are never rewritten.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { cpSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, sandbox } from './support/sandbox.ts';

const FIXTURE = join(ROOT, 'test/fixtures/format-1');
const WRITTEN_AT = '/srv/shop';
const EXPECTED = JSON.parse(readFileSync(join(FIXTURE, 'expected.json'), 'utf8'));

const journalOf = (path) =>
  `data/auditlens/journal/${createHash('sha256').update(path).digest('hex').slice(0, 24)}.jsonl`;

function released(t) {
  const box = sandbox(t);
  cpSync(FIXTURE, box.cwd, { recursive: true });
  box.env.XDG_DATA_HOME = box.path('data');
  const privateLabels = 'data/auditlens/transcript-labels.jsonl';
  box.write(privateLabels, box.read(privateLabels).replaceAll(WRITTEN_AT, box.cwd));
  return box;
}

for (const [source, { rows, kto }] of Object.entries(EXPECTED)) {
  test(`the labels that 0.1.0 put on ${source} stand, and still make a dataset`, (t) => {
    const box = released(t);
    const byLabels = (list) =>
      list.map(({ verdict, labels }) => JSON.stringify([verdict, labels])).toSorted();
    assert.deepEqual(byLabels(box.list(source)), byLabels(rows));
    for (const { id, verdict } of rows)
      assert.equal(box.json(['show', id, '-f', source, '--json'])[0].verdict, verdict, id);
    const examples = box.json(['export', source, '--format', 'kto']);
    assert.deepEqual(
      examples
        .map(({ prompt, completion, label }) => [prompt.at(-1).content, completion.at(-1).content, label])
        .toSorted(),
      // 0.1.0 made no example of a subagent's turn.
      [...kto, ...(source === 'claude.jsonl' ? [['Search', 'Found', true]] : [])].toSorted(),
    );
  });
}

test('the journal that 0.1.0 kept restores a labels file byte for byte', async (t) => {
  const box = released(t);
  const labels = 'dump.json.labels.jsonl';
  renameSync(box.path(journalOf(`${WRITTEN_AT}/${labels}`)), box.path(journalOf(box.path(labels))));
  const stored = box.read(labels);
  box.write(labels, '');
  const screen = await box.explore(['dump.json']);
  await screen.waitFor('vanished');
  await screen.press('U', 'Restored');
  assert.equal(box.read(labels), stored);
});
