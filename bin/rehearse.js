// Makes the commands' code cache by running them, so that it holds the functions that a start needs and no others.
// One of every function takes three times as long to load. The build runs this in an empty folder, which is its home too.
const { readFileSync, writeFileSync } = require('node:fs');
const { once } = require('node:events');
const { join } = require('node:path');
const { Script } = require('node:vm');
const { writeCodeCache } = require('./code-cache.js');

const dist = join(__dirname, '..', 'dist');
const source = readFileSync(join(dist, 'cli.js'));
const script = new Script(source.toString(), { filename: 'cli.js' });
const entry = {
  id: 'int-1',
  kind: 'field_change',
  created_at: '2026-01-01T00:00:00Z',
  issue_id: 'a-1',
  extra: { field: 'status', new_value: 'closed', old_value: 'open', reason: 'the password=x' },
};

const COMMANDS = [
  'record -f log --kind note',
  'label int-1 -f log --label good',
  'show int-1 log',
  'list log --json',
  'demo -q the',
  'demo',
];

async function rehearse() {
  writeFileSync('log', `${JSON.stringify(entry)}\n`);
  for (const command of COMMANDS) {
    process.argv.splice(2, Infinity, ...command.split(' '));
    script.runInThisContext()(require, dist);
    await once(process, 'beforeExit');
    await new Promise(setImmediate);
  }
  writeCodeCache(join(dist, 'cli.cache'), source, script.createCachedData());
}

rehearse();
