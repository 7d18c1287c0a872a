// Makes the code caches by running the program, so that they hold the functions that a start needs and no others.
// One of every function takes three times as long to load. The build runs this in an empty folder, which is its home too.
const { writeFileSync } = require('node:fs');
const { once } = require('node:events');
const { join } = require('node:path');
const { PassThrough } = require('node:stream');
const { loadProgram, writeCodeCaches } = require('./code-cache.js');

const isOnTerminal = process.argv[2] === 'terminal';
const program = loadProgram(join(__dirname, '..', 'dist'), isOnTerminal);

const ENTRIES = [
  { kind: 'llm_call', model: 'm', prompt: 'Is the password=x safe?', response: 'No.' },
  { kind: 'tool_call', tool_name: 'bash', exit_code: 1, extra: { command: 'npm test', output: 'failed' } },
  {
    kind: 'field_change',
    extra: { field: 'status', new_value: 'closed', old_value: 'open', reason: 'Done ✓' },
  },
];
const RECORDS = [
  { type: 'user', message: { content: 'Run the tests' } },
  {
    type: 'assistant',
    message: {
      id: 'm1',
      content: [{ type: 'tool_use', id: 'c1', name: 'Bash', input: { command: 'npm test' } }],
    },
  },
  { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: 'c1', content: 'ok' }] } },
  {
    type: 'assistant',
    message: { id: 'm2', content: [{ type: 'text', text: 'They pass.' }], usage: { output_tokens: 3 } },
  },
];
const COMMANDS = [
  'sessions transcript.jsonl',
  'record -f log --kind note',
  'label int-2 -f log --label good',
  'show int-2 log',
  'list log --json',
  'list log -q safe',
];
const KEYS = ['j', 'j', 'j', 'k'];
const QUIET_MS = 60;

function run(command) {
  process.argv.splice(2, Infinity, ...command.split(' '));
  program();
}

/** Passes for a terminal, and types each key once the screen has answered the one before. */
function explore() {
  const keyboard = Object.assign(new PassThrough(), { isTTY: true, setRawMode() {}, ref() {}, unref() {} });
  let timer;
  const write = () => {
    clearTimeout(timer);
    timer = setTimeout(type, QUIET_MS);
    return true;
  };
  function type() {
    if (KEYS.length === 0) process.exit();
    keyboard.write(KEYS.shift());
    // A key may draw nothing.
    timer = setTimeout(type, QUIET_MS * 10);
  }
  Object.defineProperty(process, 'stdin', { value: keyboard });
  Object.assign(process.stdout, { isTTY: true, columns: 160, rows: 45, write });
  run('log');
}

async function rehearse() {
  const start = { created_at: '2026-01-01T00:00:00Z', actor: 'agent', issue_id: 'a-1' };
  const lines = ENTRIES.map(
    ({ kind, ...rest }, at) => `${JSON.stringify({ id: `int-${at}`, kind, ...start, ...rest })}\n`,
  );
  writeFileSync('log', lines.join(''));
  const session = { sessionId: 's', timestamp: start.created_at, cwd: '/' };
  writeFileSync(
    'transcript.jsonl',
    RECORDS.map((record, at) => `${JSON.stringify({ ...record, ...session, uuid: `u${at}` })}\n`).join(''),
  );
  for (const command of COMMANDS) {
    run(command);
    await once(process, 'beforeExit');
    await new Promise(setImmediate);
  }
  process.on('exit', writeCodeCaches);
  if (isOnTerminal) explore();
}

rehearse();
