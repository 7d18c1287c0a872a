import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspectInput } from '../../src/formats/inspect-input.ts';
import { calls } from '../support/entries.ts';
import { sandbox } from '../support/sandbox.ts';

test('JSON Lines of no known shape show their time, level and message, and say so', (t) => {
  const box = sandbox(t);
  const records = [
    { host: 'a', level: 50, time: 1_756_026_000_000, msg: 'disk full' },
    { host: 'b', Severity: 'WARNING', '@timestamp': '2025-08-24T11:01:00+02:00', message: 'slow' },
  ];
  box.write('app.log', records);
  const { stdout, stderr } = box.run(['list', 'app.log']);
  assert.match(stdout, /2025-08-24 09:00.* error +disk full\n.*2025-08-24 09:01.* warn +slow\n/);
  assert.match(stderr, /the format of app\.log was not recognised/);
  const [{ id, ...failed }, ...others] = box.list('app.log', '-q', 'is:failed');
  assert.deepEqual(
    [id, failed, others],
    ['entry-2c7c54729b3c530d11562518', { kind: 'unknown', ...records[0], verdict: null, labels: [] }, []],
  );
  assert.equal(box.run(['list', box.write('log.jsonl', calls(1))]).stderr, '');
});

test('a CSV is refused by name, however it was saved', async (t) => {
  const box = sandbox(t);
  for (const text of [
    'prompt,response\nWhy?,Because\n',
    '\ufeff"prompt";"réponse"\r\n"a";"b"\r\n',
    'My rows\n\nprompt\tresponse\na\tb\n',
    Buffer.from('\ufeffprompt\tresponse\r\na\tb\r\n', 'utf16le'),
  ])
    await assert.rejects(inspectInput(box.write('rows.txt', text)), /rows\.txt is CSV/);
  await assert.rejects(inspectInput(box.write('one.csv', 'prompt\nWhy?\n')), /one\.csv is CSV/);
  const { type, file } = await inspectInput(box.write('notes.txt', 'Hello, world\nand goodbye\n'));
  file.close();
  assert.equal(type, 'json');
});
