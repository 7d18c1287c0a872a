import assert from 'node:assert/strict';
import { test } from 'node:test';
import { answer, asking, result, system, user } from '../support/chat.ts';
import { toEntry } from '../../src/model/entry.ts';
import { ids, label } from '../support/entries.ts';
import { parseLines, rowsOf, sandbox } from '../support/sandbox.ts';
import { batch, listed, modelSpan, said, spanId, spanOf, toolSpan, traceId } from '../support/spans.ts';

const asked = [said('user', 'Where?')];
const request = {
  role: 'assistant',
  parts: [{ type: 'tool_call', id: 'c1', name: 'track', arguments: { order: 7 } }],
};
const reply = { role: 'tool', parts: [{ type: 'tool_call_response', id: 'c1', response: 'packed' }] };
const root = (place, attributes) => spanOf({ id: 1, to: 9, ...place }, attributes);

async function opened(t, records) {
  const box = sandbox(t);
  const store = await box.store([box.write('traces.jsonl', records)], { tuning: { quietMs: 0 } });
  const rows = async (query) => {
    await store.load();
    return rowsOf(store, query);
  };
  return { box, store, rows };
}

const kinds = (rows) => rows.map(({ kind }) => kind);

test('every dialect gives the same request', async (t) => {
  const events = [
    { name: 'gen_ai.user.message', attributes: listed({ content: 'Where?' }) },
    { name: 'gen_ai.choice', attributes: listed({ message: { content: 'Here.' } }) },
  ];
  const counts = {
    'gen_ai.request.model': 'm',
    'gen_ai.usage.input_tokens': 9,
    'gen_ai.usage.output_tokens': 2,
  };
  const bare = root({}, { 'gen_ai.operation.name': 'chat', ...counts });
  const logRecords = events.map(({ name, attributes }) => ({
    traceId: traceId(1),
    spanId: spanId(1),
    eventName: name,
    body: { kvlistValue: { values: attributes } },
  }));
  const current = {
    'gen_ai.operation.name': 'chat',
    'gen_ai.input.messages': asked,
    'gen_ai.output.messages': [said('assistant', 'Here.')],
    ...counts,
  };
  const dialects = {
    current: [batch(root({}, current))],
    indexed: [
      batch(
        root(
          {},
          {
            'llm.request.type': 'chat',
            'gen_ai.prompt.0.role': 'user',
            'gen_ai.prompt.0.content': 'Where?',
            'gen_ai.completion.0.content': 'Here.',
            ...counts,
          },
        ),
      ),
    ],
    events: [batch({ ...bare, events })],
    logs: [{ resourceLogs: [{ scopeLogs: [{ logRecords }] }] }, batch(bare)],
    openInference: [
      batch(
        root(
          {},
          {
            'openinference.span.kind': 'LLM',
            'llm.model_name': 'm',
            'llm.input_messages.0.message.role': 'user',
            'llm.input_messages.0.message.contents.0.message_content.type': 'text',
            'llm.input_messages.0.message.contents.0.message_content.text': 'Where?',
            'llm.output_messages.0.message.content': 'Here.',
            'llm.token_count.prompt': 9,
            'llm.token_count.completion': 2,
          },
        ),
      ),
    ],
    vercel: [
      batch(
        root(
          {},
          {
            'ai.operationId': 'ai.streamText.doStream',
            'ai.model.id': 'm',
            'ai.prompt.messages': [user('Where?')],
            'ai.response.text': 'Here.',
            'ai.usage.inputTokens': 9,
            'ai.usage.outputTokens': 2,
          },
        ),
      ),
    ],
    flat: [
      {
        type: 'span',
        traceId: traceId(1),
        spanId: spanId(1),
        startTime: [1_787_562_010, 0],
        endTime: [1_787_562_019, 0],
        attributes: current,
      },
    ],
  };
  for (const [name, records] of Object.entries(dialects)) {
    const [run, { model, created_at, extra }, ...others] = await (await opened(t, records)).rows();
    assert.deepEqual(
      [
        run.id,
        run.prompt,
        run.response,
        model,
        created_at,
        extra.latency_ms,
        extra.tokens[0].input,
        extra.tokens[0].output,
        others,
      ],
      [traceId(1), 'Where?', 'Here.', 'm', '2026-08-24T09:00:10Z', 9000, 9, 2, []],
      name,
    );
  }
});

test('tokens and errors count once, and check counts the other spans', async (t) => {
  const error = 'overloaded';
  const { box } = await opened(t, [
    batch(
      root({ error }, { 'gen_ai.operation.name': 'invoke_agent', 'gen_ai.usage.input_tokens': 100 }),
      modelSpan({ id: 2, parent: 1, error }, asked),
      modelSpan({ id: 3, parent: 2, error }, asked),
      spanOf({ id: 4, parent: 3, error }),
      root({ trace: 2 }),
    ),
  ]);
  const [{ tokens, failed }, ...others] = box.json(['sessions', 'traces.jsonl', '--json']);
  assert.deepEqual(
    [tokens, failed, others],
    [{ input: 60, output: 10, cache_read: 40, cache_write: null }, 1, []],
  );
  assert.match(
    box.run(['check', 'traces.jsonl']).stdout,
    /2 entries, no problems[^]* 2 {2}span about no model[^]* 2 {2}span around others/,
  );
});

test('an error that no step has fails the run', async (t) => {
  const { rows } = await opened(t, [
    batch(root({ error: 'bad JSON' }), modelSpan({ id: 2, parent: 1 }, asked, said('assistant', '{'))),
  ]);
  assert.deepEqual(
    (await rows('is:failed')).map(({ kind, error }) => [kind, error]),
    [['run', 'bad JSON']],
  );
});

test('spans that arrive later revise their trace', async (t) => {
  const { box, rows } = await opened(t, [batch(modelSpan({ id: 2, parent: 1, from: 1 }, asked, request))]);
  const early = await rows();
  assert.deepEqual([kinds(early), early[0].extra.status], [['run', 'llm_call'], 'incomplete']);
  box.append('traces.jsonl', [batch(root({}))]);
  const [, , requested] = await rows();
  assert.equal(requested.extra.status, 'requested');
  box.run(['label', requested.id, '--label', 'slow', '-f', 'traces.jsonl']);
  const late = batch(toolSpan({ id: 3, parent: 1, from: 2 }, 'track', 'packed'));
  box.append('traces.jsonl', [late, late]);
  const all = await rows();
  assert.deepEqual([ids(all).slice(0, 2), kinds(all)], [ids(early), ['run', 'llm_call', 'tool_call']]);
  assert.deepEqual(
    (await rows('label:slow')).map(({ extra }) => [extra.input, extra.output]),
    [[{ order: 7 }, 'packed']],
  );
});

test("a model that a tool calls is a subagent's, and no echo of the model that asked", async (t) => {
  const { rows } = await opened(t, [
    batch(
      modelSpan({ id: 1, to: 9 }, asked, request),
      toolSpan({ id: 2, parent: 1, from: 1, to: 8 }, 'track', 'packed'),
      modelSpan({ id: 3, parent: 2, from: 2 }, [said('user', 'Inner')], said('assistant', 'Inner answer')),
    ),
  ]);
  const all = await rows();
  assert.deepEqual([kinds(all), all[0].response], [['run', 'llm_call', 'tool_call', 'llm_call'], undefined]);
  assert.deepEqual(ids(await rows('is:subagent')), [all[3].id]);
});

test('a good trace is exported with its past, its untraced calls and what it retrieved', async (t) => {
  const past = [
    said('system', 'Be brief'),
    said('user', 'Hi'),
    said('assistant', 'Hello'),
    said('user', 'Filled template'),
  ];
  const { box, rows } = await opened(t, [
    batch(
      root({}, { 'openinference.span.kind': 'CHAIN', 'input.value': { question: 'Where?' } }),
      spanOf(
        { id: 2, parent: 1 },
        {
          'openinference.span.kind': 'RETRIEVER',
          'input.value': 'order status',
          'retrieval.documents.0.document.content': 'Orders ship daily',
          'retrieval.documents.0.document.metadata': { source: 'faq.md' },
        },
      ),
      modelSpan({ id: 3, parent: 1, from: 2 }, past, request),
      modelSpan({ id: 4, parent: 1, from: 4 }, [...past, request, reply], said('assistant', 'Packed.')),
    ),
  ]);
  const [found] = await rows('daily');
  assert.match(
    box.run(['show', found.id, '-f', 'traces.jsonl']).stdout,
    /Retrieved chunks \(1\)\n.*faq\.md\n.*Orders ship daily/,
  );
  box.run(['label', traceId(1), '--label', 'good', '-f', 'traces.jsonl']);
  const exported = (file) => parseLines(box.run(['export', file, '--format', 'sft']).stdout);
  const messages = [
    system('Be brief\n\n[faq.md]\nOrders ship daily'),
    user('Hi'),
    answer('Hello', { weight: 0 }),
    user('Where?'),
    asking(['call_1', 'track', '{"order":7}']),
    result('call_1', 'packed'),
    answer('Packed.'),
  ];
  assert.deepEqual(exported('traces.jsonl'), [{ messages }]);
  box.write('copy.jsonl', box.run(['export', 'traces.jsonl', '--format', 'jsonl']).stdout);
  assert.deepEqual(exported('copy.jsonl'), [{ messages }]);
});

test('spans that are their own ancestors do not hang the reading', async (t) => {
  const { rows } = await opened(t, [
    batch(spanOf({ id: 1, parent: 2 }), spanOf({ id: 2, parent: 1 }), modelSpan({ id: 3, parent: 1 }, asked)),
  ]);
  assert.deepEqual(kinds(await rows()), ['run', 'llm_call']);
});

test("a program's console is read for its spans, and its other lines are reported", async (t) => {
  const span = {
    name: 'chat',
    context: { trace_id: `0x${traceId(1)}`, span_id: `0x${spanId(1)}` },
    parent_id: null,
    start_time: '2026-08-24T09:00:00.000001Z',
    end_time: '2026-08-24T09:00:01.000001Z',
    status: { status_code: 'ERROR' },
    attributes: { 'gen_ai.operation.name': 'chat' },
  };
  const { store, rows } = await opened(t, `Starting\n\n${JSON.stringify(span, undefined, 4)}\nDone\n`);
  assert.deepEqual(
    (await rows('is:failed')).map(({ kind, extra }) => [kind, extra.run_id, extra.latency_ms]),
    [['llm_call', traceId(1), 1000]],
  );
  assert.deepEqual(
    store.problems().map(({ line }) => line),
    [1, 19],
  );
});

test('a label that names a line as a plain entry shows on its trace', (t) => {
  const box = sandbox(t);
  const line = batch(modelSpan({ id: 2 }, asked, said('assistant', 'Here.')));
  box.write('traces.jsonl', [
    line,
    label(1, 0, 'bad', { parent_id: toEntry(JSON.parse(JSON.stringify(line))).id }),
  ]);
  assert.deepEqual(
    box
      .list('traces.jsonl')
      .map(({ kind, verdict }) => [kind, verdict])
      .toSorted(),
    [
      ['llm_call', null],
      ['run', 'bad'],
    ],
  );
});
