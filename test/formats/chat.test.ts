import assert from 'node:assert/strict';
import { test } from 'node:test';
import { answer, asking, result, system, user } from '../support/chat.ts';
import { fakeKey, ids } from '../support/entries.ts';
import { parseLines, rowsOf, sandbox } from '../support/sandbox.ts';

async function opened(box, ...files) {
  const store = await box.store(files);
  await store.load();
  return store;
}

async function stepsIn(box, rows) {
  const { index } = await opened(box, box.write('rows.jsonl', rows));
  return Array.from(index.timeline.all, (record) => index.require(record)).slice(1);
}

/** What is exported once every row has been labelled good. */
function curated(box, rows, ...formats) {
  box.write('rows.jsonl', rows);
  const sessions = ids(box.json(['sessions', 'rows.jsonl', '--json']));
  box.write(
    'rows.jsonl.labels.jsonl',
    sessions.map((id) => ({ id: `label-${id}`, kind: 'label', parent_id: id, label: 'good' })),
  );
  return formats.map((format) => parseLines(box.run(['export', 'rows.jsonl', '--format', format]).stdout));
}

const tools = [
  {
    type: 'function',
    function: { name: 'track', description: 'Tracks', parameters: { type: 'object', properties: {} } },
  },
];

test('one conversation reads the same in every layout', async (t) => {
  const box = sandbox(t);
  const [input, output] = [{ order: 7 }, 'packed'];
  const call = JSON.stringify(input);
  const said = (from, value) => ({ from, value });
  const layouts = {
    openai: {
      messages: [
        system('Be brief'),
        user('Where?'),
        asking(['a', 'track', call]),
        result('a', output),
        answer('Packed.'),
      ],
    },
    oldOpenai: {
      messages: [
        { role: 'developer', content: 'Be brief' },
        user([{ type: 'text', text: 'Where?' }]),
        answer(null, { function_call: { name: 'track', arguments: call } }),
        { role: 'function', name: 'track', content: output },
        answer('Packed.'),
      ],
    },
    anthropic: {
      system: [{ type: 'text', text: 'Be brief' }],
      messages: [
        user('Where?'),
        answer([{ type: 'tool_use', id: 'a', name: 'track', input }]),
        user([{ type: 'tool_result', tool_use_id: 'a', content: [{ type: 'text', text: output }] }]),
        answer([{ type: 'text', text: 'Packed.' }]),
      ],
    },
    shareGpt: {
      system: 'Be brief',
      conversations: [
        said('human', 'Where?'),
        said('function_call', `{"name":"track","arguments":${call}}`),
        said('observation', output),
        said('gpt', 'Packed.'),
      ],
    },
    gemini: {
      contents: [
        { role: 'system', parts: [{ text: 'Be brief' }] },
        { role: 'user', parts: [{ text: 'Where?' }] },
        { role: 'model', parts: [{ functionCall: { name: 'track', args: input } }] },
        { role: 'user', parts: [{ functionResponse: { name: 'track', response: output } }] },
        { role: 'model', parts: [{ text: 'Packed.' }] },
      ],
    },
    responses: {
      custom_id: '1',
      body: {
        instructions: 'Be brief',
        input: [
          user('Where?'),
          { type: 'function_call', call_id: 'a', name: 'track', arguments: call },
          { type: 'function_call_output', call_id: 'a', output },
          answer([{ type: 'output_text', text: 'Packed.' }]),
        ],
      },
    },
  };
  layouts.asText = { messages: JSON.stringify(layouts.openai.messages) };
  for (const [name, row] of Object.entries(layouts)) {
    const [turn, { body }, ...others] = await stepsIn(box, [row]);
    assert.deepEqual(
      [turn.body.system, turn.prompt, body.tool, body.input, body.output, turn.response, others],
      ['Be brief', 'Where?', 'track', input, output, 'Packed.', []],
      name,
    );
  }
});

test('a pair is one prompt with two answers in every layout', async (t) => {
  const box = sandbox(t);
  const [asked, good, bad] = [user('Why?'), answer('Because.'), answer('No idea.')];
  for (const row of [
    { prompt: 'Why?', chosen: 'Because.', rejected: 'No idea.' },
    { prompt: [asked], chosen: [good], rejected: [bad] },
    { chosen: [asked, good], rejected: [asked, bad] },
    { prompt: 'Why?', chosen: [asked, good], rejected: [asked, bad] },
    { chosen: '\n\nHuman: Why?\n\nAssistant: Because.', rejected: '\n\nHuman: Why?\n\nAssistant: No idea.' },
    { input: { messages: [asked] }, preferred_output: [good], non_preferred_output: [bad] },
    {
      conversations: [{ from: 'human', value: 'Why?' }],
      chosen: { from: 'gpt', value: 'Because.' },
      rejected: { from: 'gpt', value: 'No idea.' },
    },
  ]) {
    const steps = await stepsIn(box, [row]);
    assert.deepEqual(
      steps.map(({ prompt, response, body }) => [prompt, response, body.rejected.response]),
      [['Why?', 'Because.', 'No idea.']],
      JSON.stringify(row),
    );
  }
  const [{ id }] = box.list('rows.jsonl', '-q', 'idea');
  assert.match(box.run(['show', id, '-f', 'rows.jsonl']).stdout, /Chosen[^]*Rejected[^]*No idea/);
});

test('results find their calls in any order, and images and signatures are never kept', async (t) => {
  const image = { type: 'image', source: { type: 'base64', data: 'PIXELS' } };
  const use = (id) => ({ type: 'tool_use', id, name: 'track', input: { id } });
  const messages = [
    user([
      { type: 'text', text: 'Look' },
      image,
      { type: 'image_url', image_url: { url: 'data:image/png;base64,PIXELS' } },
    ]),
    answer([{ type: 'thinking', thinking: 'Hm.', signature: 'PIXELS' }, use('a'), use('b')]),
    user([
      { type: 'tool_result', tool_use_id: 'b', content: 'down', is_error: true },
      { type: 'tool_result', tool_use_id: 'a', content: [image] },
    ]),
  ];
  const steps = await stepsIn(sandbox(t), [{ messages }]);
  const [turn, ...calls] = steps;
  assert.deepEqual([turn.prompt, turn.body.failedCallCount], ['Look\n[image]\n[image]', 1]);
  assert.deepEqual(
    calls.map(({ error, body }) => [body.output, error, body.batch]),
    [
      ['[image]', undefined, 1],
      ['down', 'down', 1],
    ],
  );
  assert.deepEqual(calls[0].body.asides, [{ kind: 'thinking', text: 'Hm.' }]);
  assert.doesNotMatch(JSON.stringify(steps), /PIXELS/);
});

test('a good row is exported as it came in', (t) => {
  const rows = [
    { messages: [system('Be brief'), user('One?'), answer('1'), user('Two?'), answer('2')] },
    {
      messages: [
        user('Where?'),
        asking(['call_x', 'track', '{"order": 7}']),
        result('call_x', 'packed'),
        answer('Packed.'),
      ],
      tools,
    },
    { messages: [user('Track both'), asking(['a', 'track', '{}'], ['b', 'track', '{"n":2}'])], tools },
    { messages: [user('Three?'), answer('4', { weight: 0 }), user('Really?'), answer('3')] },
    { messages: [answer('Hello', { weight: 0 }), user('Five?'), answer('5')] },
  ];
  assert.deepEqual(curated(sandbox(t), rows, 'sft'), [rows]);
});

test('each of our datasets opens again, and gives itself back', (t) => {
  const prompt = [system('Be brief'), user('One?'), answer('1'), user('Two?')];
  const [good, bad] = [[answer('2')], [answer('3')]];
  for (const [format, row] of Object.entries({
    'trl-sft': { prompt, completion: good, tools },
    kto: { prompt, completion: good, label: true },
    dpo: { prompt, chosen: good, rejected: bad, tools },
    'openai-dpo': { input: { messages: prompt, tools }, preferred_output: good, non_preferred_output: bad },
  }))
    assert.deepEqual(curated(sandbox(t), [row], format), [[row]], format);
});

test("a secret leaves neither in a call's own spelling nor in a rejected answer", (t) => {
  const key = fakeKey('sk-ant-api03-');
  const chosen = [
    asking(['a', 'login', `{"password": "hunter2-Xy81kQ", "key": "${key}"}`]),
    result('a', 'ok'),
    answer('In.'),
  ];
  const exported = curated(
    sandbox(t),
    [{ prompt: [user('Log in')], chosen, rejected: [answer(`Use ${key}`)] }],
    'sft',
    'dpo',
  );
  assert.deepEqual(
    exported.map((lines) => lines.length),
    [1, 1],
  );
  assert.doesNotMatch(JSON.stringify(exported), /hunter2|aB3dE6/);
});

test('ids hold when rows are reordered or respelt, and rows that share an id of their own stay apart', async (t) => {
  const box = sandbox(t);
  const rows = ['a', 'b'].map((text) => ({ id: 1, messages: [user(text), answer(text)] }));
  const before = ids(await rowsOf(await opened(box, box.write('one.jsonl', rows))));
  const respelt = JSON.stringify(
    rows.map(({ id, messages }) => ({ messages, id })).toReversed(),
    undefined,
    2,
  );
  assert.deepEqual(ids(await rowsOf(await opened(box, box.write('two.json', respelt)))), before.toReversed());
  assert.equal(new Set(before).size, 2);
});

test('labels that were given to a row as an unknown entry stand on its session', (t) => {
  const box = sandbox(t);
  const label = (number, parent_id, value) => ({
    id: `int-${number}`,
    kind: 'label',
    created_at: '2026-08-24T09:00:00Z',
    parent_id,
    label: value,
  });
  const rows = [
    { messages: [user('a'), answer('b')] },
    { id: 7, messages: [user('c'), answer('d')] },
    { note: 'no conversation' },
  ];
  box.write('rows.jsonl', [...rows, label(1, '7', 'bad')]);
  box.write('rows.jsonl.labels.jsonl', [label(2, 'entry-c8575cb653e860e9ee71850c', 'good')]);
  const sessions = box.json(['sessions', 'rows.jsonl', '--json']);
  assert.deepEqual(
    sessions.map(({ title, verdict }) => [title, verdict]),
    [
      ['a', 'good'],
      ['c', 'bad'],
    ],
  );
  assert.deepEqual(
    box.list('rows.jsonl').map(({ kind }) => kind),
    ['llm_call', 'llm_call', 'unknown'],
  );
  assert.deepEqual(parseLines(box.run(['export', 'rows.jsonl', '--format', 'sft']).stdout), [rows[0]]);
});

test("a batch's results take their prompts from its requests, and keep their ids", async (t) => {
  const box = sandbox(t);
  const usage = { prompt_tokens: 30, completion_tokens: 5, prompt_tokens_details: { cached_tokens: 20 } };
  box.write(
    'in.jsonl',
    ['a', 'b', 'c', 'd'].map((name) => ({ custom_id: name, body: { messages: [user(`ask ${name}`)] } })),
  );
  box.write('out.jsonl', [
    {
      custom_id: 'b',
      response: { status_code: 429, body: { error: { code: 'rate_limit', message: 'slow down' } } },
    },
    {
      custom_id: 'a',
      response: { status_code: 200, body: { model: 'm', choices: [{ message: answer('A') }], usage } },
      error: null,
    },
    {
      custom_id: 'c',
      result: { type: 'succeeded', message: { role: 'assistant', content: [{ type: 'text', text: 'C' }] } },
    },
  ]);
  const store = await opened(box, 'out.jsonl', 'in.jsonl');
  const rows = await rowsOf(store);
  assert.deepEqual(
    rows.map(({ prompt, response, error }) => [prompt, response ?? error]),
    [
      ['ask b', 'rate_limit: slow down'],
      ['ask a', 'A'],
      ['ask c', 'C'],
      ['ask d', undefined],
    ],
  );
  assert.deepEqual(rows[1].extra.tokens, [
    { model: 'm', input: 10, output: 5, cache_read: 20, cache_write: undefined, cost_usd: undefined },
  ]);
  assert.deepEqual(ids(await rowsOf(await opened(box, 'out.jsonl'))), ids(rows).slice(0, 3));
  assert.deepEqual([...store.omissions().merged.values()], [3]);
});
