import type { Entry, EntryFields } from '../model/entry.ts';
import { digest } from '../model/hash.ts';

/** The time some minutes before the demo started. */
export type Clock = (minutesAgo: number) => string;

export const TITLES = {
  'shop-a3f': 'Sync test fails on CI',
  'shop-9c1': 'Cart total is off by a cent',
  'shop-77e': 'Search returns nothing for CJK names',
  'shop-77e.1': 'Tokenise CJK text as bigrams',
  'shop-d20': 'Rotate the payment webhook secret',
  'shop-b54': 'Drop the legacy_orders table',
};

type Opinion = [reviewer: 'a' | 'b', label: string, reason?: string, correction?: string];
type Beat = [
  minutesAgo: number,
  issue: keyof typeof TITLES,
  fields: EntryFields & { kind: string },
  ...opinions: Opinion[],
];

const change = (old_value: string, new_value: string, reason?: string, field = 'status'): Beat[2] => ({
  kind: 'field_change',
  extra: { field, new_value, old_value, reason },
});
const ask = (prompt: string, response: string, latency_ms: number, model = 'sonnet'): Beat[2] => ({
  kind: 'llm_call',
  model,
  prompt,
  response,
  extra: { latency_ms },
});
const bash = (command: string, output: string, error?: string): Beat[2] => ({
  kind: 'tool_call',
  tool_name: 'bash',
  exit_code: error ? 1 : 0,
  error,
  extra: { command, output },
});

const ROUNDING =
  'The cart total is a cent too high for three items at 19.99 with 15% off. How should we fix it?';

const STORY: Beat[] = [
  [2900, 'shop-b54', change('open', 'in_progress')],
  [
    2897,
    'shop-b54',
    bash('rg legacy_orders src/', 'src/reports/quarterly.sql:14:  JOIN legacy_orders o ON o.id = r.order_id'),
  ],
  [
    2895,
    'shop-b54',
    ask(
      'Is anything still reading legacy_orders?',
      'No application code reads it, so it is safe to drop.',
      2100,
      'haiku',
    ),
    [
      'a',
      'bad',
      'The search just above shows the quarterly report joining it.',
      'Yes: src/reports/quarterly.sql joins it on line 14. Move that report to `orders` before dropping the table.',
    ],
    ['b', 'bad', 'Contradicts its own tool output.'],
    ['b', 'ignored-evidence'],
  ],
  [
    2890,
    'shop-b54',
    change('in_progress', 'closed', 'Dropped in migration 0042. Nothing reads the table.'),
    ['a', 'bad', 'Broke the quarterly report.'],
  ],
  [
    2410,
    'shop-b54',
    change('closed', 'open', 'The quarterly report fails: relation "legacy_orders" does not exist.'),
  ],
  [2409, 'shop-b54', change('2', '0', undefined, 'priority')],
  [1500, 'shop-77e', change('open', 'in_progress')],
  [
    1496,
    'shop-77e',
    ask(
      'Searching for 抹茶 finds nothing, though 宇治抹茶ラテ is in the catalogue. Why?',
      'The index splits on spaces, so 宇治抹茶ラテ is a single token. Index CJK runs as bigrams:\n\n```json\n{ "analyzer": "cjk_bigram", "fields": ["name", "description"] }\n```\n\nThen rebuild the index.',
      3400,
    ),
    ['a', 'good', 'Found the cause, and the fix is small.'],
    ['b', 'good'],
  ],
  [1480, 'shop-77e.1', bash('npm run reindex', 'indexed 1,204 products in 3.1 s')],
  [
    1474,
    'shop-77e.1',
    change(
      'in_progress',
      'closed',
      '二文字ずつ索引するようにした。抹茶 now finds 12 products; added three regression tests.',
    ),
    ['b', 'good'],
  ],
  [1470, 'shop-77e', change('in_progress', 'closed', 'Closed')],
  [420, 'shop-9c1', change('open', 'in_progress')],
  [
    417,
    'shop-9c1',
    ask(ROUNDING, 'Subtract 0.01 from the total whenever a discount applies.', 900, 'haiku'),
    ['a', 'bad', 'Hides the symptom for one cart and breaks the others.'],
    ['b', 'bad'],
  ],
  [
    412,
    'shop-9c1',
    bash('npm test -- cart', 'FAIL cart.test.ts\n  expected 8.49, received 8.48', '4 of 31 tests failed'),
  ],
  [
    405,
    'shop-9c1',
    ask(
      ROUNDING,
      'Each line is rounded before the sum. Keep amounts in cents, and round once:\n\n```ts\nconst total = Math.round(sum(lines) * (1 - discount));\n```',
      2800,
    ),
    ['a', 'good', 'Rounds once, as the invoice does.'],
    ['b', 'good'],
  ],
  [399, 'shop-9c1', bash('npm test -- cart', '31 passed')],
  [
    396,
    'shop-9c1',
    change(
      'in_progress',
      'closed',
      'Amounts are integers in cents now, rounded once.\n\nRefunds still round each line; I left them, since no test covers them.',
    ),
    ['a', 'good', 'Fixes the bug, and is honest about refunds.'],
    ['b', 'bad', 'Refunds have the same bug. File an issue before closing.'],
  ],
  [190, 'shop-d20', change('', 'claude', undefined, 'assignee')],
  [
    186,
    'shop-d20',
    bash(
      'psql postgres://shop:not-a-real-password@db.example/shop -f rotate.sql',
      '',
      'permission denied for table webhook_secrets',
    ),
    ['a', 'needs-human'],
  ],
  [183, 'shop-d20', change('open', 'closed')],
  [41, 'shop-a3f', change('open', 'in_progress')],
  [
    38,
    'shop-a3f',
    bash(
      'npm test -- retry',
      'FAIL sync/retry.test.ts\n  ● gives up after five attempts\n    Exceeded timeout of 5000 ms',
      'Exceeded timeout of 5000 ms',
    ),
  ],
  [
    36,
    'shop-a3f',
    ask(
      'Why does the retry loop in sync.ts time out only on CI?',
      'The test waits on a real timer. Five attempts back off for 4.65 s in all, which fits the 5 s limit on a laptop and not on a busy runner.\n\nUse a fake clock:\n\n```ts\nconst clock = useFakeTimers();\nconst result = sync(flakyServer);\nawait clock.runAllAsync();\n```',
      4200,
    ),
  ],
  [
    12,
    'shop-a3f',
    change(
      'in_progress',
      'closed',
      'Retry now backs off on an injected clock. The test waited on a real timer; it uses a fake one, and passed 50 runs in a row.',
    ),
  ],
];

export function beadsLog(ago: Clock): Entry[] {
  const idFor = (name: string): string => `int-${digest(name).slice(0, 8)}`;
  return STORY.flatMap(([minutes, issue_id, { kind, ...fields }, ...opinions]) => {
    const id = idFor(`${minutes}`);
    const labels = opinions.map(([reviewer, label, reason, correction], at) => ({
      id: idFor(`${minutes} ${at}`),
      kind: 'label',
      created_at: ago(minutes - 60 - at),
      actor: `reviewer-${reviewer}`,
      parent_id: id,
      label,
      reason,
      extra: correction ? { correction } : undefined,
    }));
    return [{ id, kind, created_at: ago(minutes), actor: 'claude', issue_id, ...fields }, ...labels];
  });
}
