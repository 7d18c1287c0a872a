import type { JsonObject } from '../text/json.ts';
import type { Clock } from './beads.ts';

type Exchange = [
  minutesAgo: number,
  remark: string,
  tool: string,
  input: JsonObject,
  output: string,
  isError?: boolean,
];

const CALLS: Exchange[] = [
  [
    19,
    'I will give sync a clock that the test can control.',
    'Edit',
    {
      file_path: 'src/sync.ts',
      old_string:
        'export async function sync(server: Server) {\n  for (const wait of BACKOFF) {\n    await sleep(wait);',
      new_string:
        'export async function sync(server: Server, clock = realClock) {\n  for (const wait of BACKOFF) {\n    await clock.sleep(wait);',
    },
    'The file src/sync.ts has been updated.',
  ],
  [
    18,
    '',
    'Bash',
    { command: 'npm test -- retry' },
    'Exit code 1\nReferenceError: realClock is not defined\n    at sync (src/sync.ts:8:52)',
    true,
  ],
  [
    17,
    'I forgot the import.',
    'Edit',
    {
      file_path: 'src/sync.ts',
      old_string: "import { sleep } from './time';",
      new_string: "import { realClock } from './time';",
    },
    'The file src/sync.ts has been updated.',
  ],
  [
    15,
    'One pass proves little for a flaky test, so I will run it 50 times.',
    'Bash',
    { command: 'npm test -- retry --repeat 50' },
    '50 passed (1.9 s)',
  ],
  [
    12.01,
    '',
    'Bash',
    {
      command:
        'git commit -qam "Inject the retry clock" && bd close shop-a3f --reason "Retry now backs off on an injected clock."',
    },
    '✓ Closed shop-a3f',
  ],
];

/** Each request reads again all that came before it. */
const usageAt = (minutesAgo: number): JsonObject => ({
  input_tokens: 12,
  output_tokens: 240,
  cache_read_input_tokens: Math.round(40 - minutesAgo) * 900,
  cache_creation_input_tokens: 1100,
});

/** The Claude Code session behind the newest change in the demo's Beads log. */
export function transcript(ago: Clock): JsonObject[] {
  const record = (type: string, minutes: number, content: unknown): JsonObject => ({
    type,
    uuid: `demo-${type}-${minutes}`,
    sessionId: '5e55104a-0d3e-4c1b-9a70-1f6c2b8d7e44',
    timestamp: ago(minutes),
    gitBranch: 'fix/retry',
    message: { role: type, id: `message-${minutes}`, model: 'sonnet', content, usage: usageAt(minutes) },
  });
  return [
    record('user', 20, 'Make the retry test reliable, then close shop-a3f.'),
    ...CALLS.flatMap(([minutes, text, name, input, content, is_error]) => [
      record('assistant', minutes, [
        { type: 'text', text },
        { type: 'tool_use', id: `demo-call-${minutes}`, name, input },
      ]),
      record('user', minutes - (name === 'Bash' ? 0.03 : 0.002), [
        { type: 'tool_result', tool_use_id: `demo-call-${minutes}`, content, is_error },
      ]),
    ]),
    record('assistant', 11.9, [
      {
        type: 'text',
        text: 'The retry test runs on a fake clock now and passed 50 times in a row. shop-a3f is closed.',
      },
    ]),
  ];
}
