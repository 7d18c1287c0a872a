// Checks against files written by the real tools. SAMPLES names their folder, which is not part of the project.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { redact } from '../../src/secrets/redact.ts';
import { sandbox } from '../support/sandbox.ts';

function copied(t, folder) {
  const box = sandbox(t);
  cpSync(`${process.env.SAMPLES}/${folder}`, box.cwd, { recursive: true });
  execFileSync('chmod', ['-R', 'u+w', box.cwd]);
  return box;
}

test('each Beads log has the rows that its source lists, and no false alarm of a secret', (t) => {
  const box = copied(t, 'beads');
  const listed = Array.from(box.read('SOURCES.md').matchAll(/^\| `(.+?)` \|.*\| (\d+) \|$/gm));
  assert.equal(listed.length, 5);
  for (const [, folder, rows] of listed)
    assert.equal(box.list(`${folder}/interactions.jsonl`).length, Number(rows), folder);
  for (const name of readdirSync(box.cwd, { recursive: true }).filter((path) => path.endsWith('.jsonl'))) {
    const objects = box
      .read(name)
      .split('\n')
      .flatMap((line) => (line.startsWith('{') ? JSON.parse(line) : []));
    assert.deepEqual(redact(objects), objects, name);
  }
});

test("recording bd's own entries gives bd's own bytes", (t) => {
  const box = copied(t, 'beads');
  box.run(['record', '-f', 'again'], { input: box.read('bd-written.jsonl') });
  assert.equal(box.read('again'), box.read('bd-written.jsonl'));
});

test("inspect and events print what BearAgent's CLI does", (t) => {
  const box = copied(t, 'bearagent');
  const outputs = readdirSync(box.cwd, { recursive: true }).filter((path) =>
    /^(?:runs|reconstructed).*\.json$/.test(path),
  );
  assert.ok(outputs.length > 20);
  for (const name of outputs) {
    const { command, result } = JSON.parse(box.read(name));
    const store = name.startsWith('runs')
      ? 'bearagent.db'
      : name.includes('v4')
        ? 'reconstructed/v4.db'
        : name;
    const paging =
      command === 'events'
        ? ['--after-sequence', `${result.after_sequence}`, '--limit', `${result.limit}`]
        : [];
    const args = [command, result.run_id, '-f', store, ...paging];
    assert.deepEqual(box.json([...args, '--json']), [JSON.parse(box.read(name))], name);
    const text = name.replace('.json', '.txt');
    if (box.exists(text)) assert.equal(box.run(args).stdout, box.read(text), text);
  }
  const [{ extra }] = box.list('reconstructed/v5-retry.events.json', '--kind', 'run');
  assert.deepEqual(extra.usage, {
    model_iterations: 4,
    tool_calls: 5,
    input_tokens: 3893,
    output_tokens: 278,
    cost_microusd: null,
  });
  for (const [name, args] of [
    ['run-not-found', ['inspect', 'ffffffff', '-f', 'bearagent.db']],
    ['missing-database', ['inspect', 'ff']],
    ['bad-run-id', ['events', 'nope']],
  ]) {
    assert.equal(box.run([...args, '--json']).stdout, box.read(`errors/${name}.json`));
  }
});

test('the AgentAuditLog table and its dumps give the same rows', (t) => {
  const box = copied(t, 'agent-audit-log');
  const rows = box.list('db.sqlite3');
  // Four have a failed status, and two more a tool that failed.
  assert.deepEqual([rows.length, box.list('db.sqlite3', '-q', 'is:failed').length], [12, 6]);
  for (const dump of ['dumpdata.json', 'dumpdata-indent.json', 'dumpdata.jsonl'])
    assert.deepEqual(box.list(dump), rows, dump);
});

test('each transcript has the expected calls, failures, replies and first prompt', (t) => {
  const box = copied(t, 'transcripts');
  for (const [name, expected] of Object.entries(JSON.parse(box.read('expected.json')))) {
    const turns = box.list(name, '--kind', 'llm_call');
    const found = {
      tool_calls: box.list(name, '--kind', 'tool_call').length,
      failed_tool_calls: box.list(name, '-q', 'kind:tool_call is:failed').length,
      assistant_messages: turns.reduce((sum, { extra }) => sum + (extra.reply_count ?? 0), 0),
      first_prompt_60: turns.find(({ prompt }) => prompt)?.prompt.slice(0, 60) ?? null,
    };
    assert.deepEqual(found, expected, name);
    assert.doesNotMatch(box.run(['list', '--json', name]).stdout, /OPAQUE/);
  }
});
