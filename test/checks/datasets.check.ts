// Loads every dataset with Hugging Face's `datasets`, and renders it through real chat templates.
// PYTHON names a Python that has `datasets`, `transformers` and `jinja2`. TEMPLATES names the folder `trl/chat_templates`
// of TRL's repository; without it the datasets are only loaded. TRANSCRIPTS may name folders of real sessions, with `:` between.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { DATASETS } from '../../src/export/export-formats.ts';
import { lateVariety } from '../export/sessions.ts';
import { label } from '../support/entries.ts';
import { sandbox } from '../support/sandbox.ts';

const { PYTHON = 'python3', TEMPLATES = '', TRANSCRIPTS } = process.env;
const PARALLEL = ['qwen2_5', 'qwen3', 'qwen3_6', 'glm4moe', 'nemotron_3_nano'];
const SERIAL = ['llama3_1', 'gptoss'];

function assertTrainable(t, box, files, templates) {
  const script = join(import.meta.dirname, 'load_and_render.py');
  const output = execFileSync(PYTHON, [script, TEMPLATES, TEMPLATES ? templates.join() : '', ...files], {
    cwd: box.cwd,
    env: { ...box.env, HF_HUB_OFFLINE: '1', HF_DATASETS_DISABLE_PROGRESS_BARS: '1' },
    stdio: 'pipe',
  });
  const result = JSON.parse(output);
  t.diagnostic(JSON.stringify(result));
  assert.equal(result.unchanged, result.written);
  for (const [name, outcomes] of Object.entries(result.templates))
    assert.deepEqual(Object.keys(outcomes), ['whole'], name);
}

async function checkEach(t, box, sources) {
  for (const [format, { convention }] of Object.entries(DATASETS)) {
    const exported = (...more) => {
      const { status, stderr } = box.run([
        'export',
        ...sources,
        '--format',
        format,
        '-o',
        'set.jsonl',
        ...more,
      ]);
      assert.equal(status, 0, stderr);
    };
    await t.test(format, (own) => {
      exported('--provenance', '--split', '0.4');
      assertTrainable(own, box, ['set.train.jsonl', 'set.test.jsonl'], convention === 'trl' ? PARALLEL : []);
      exported('--serial-calls');
      assertTrainable(own, box, ['set.jsonl'], convention === 'trl' ? SERIAL : []);
    });
  }
}

test('datasets whose variety comes late', async (t) => {
  const { box, sources } = lateVariety(t);
  await checkEach(t, box, sources);
});

test('datasets of real sessions, with every third turn corrected', { skip: !TRANSCRIPTS }, async (t) => {
  const box = sandbox(t);
  const folders = TRANSCRIPTS.split(':');
  const corrected = ['bad', { extra: { correction: 'A better answer.' } }];
  const labels = box.list(...folders, '--kind', 'llm_call').map(({ id }, at) => ({
    ...label(at, 0, ...(at % 3 === 0 ? corrected : ['good'])),
    parent_id: id,
  }));
  await checkEach(t, box, [...folders, '--labels', box.write('labels.jsonl', labels)]);
});
