import { label } from '../support/entries.ts';
import { sandbox } from '../support/sandbox.ts';
import { claudeSession } from '../support/transcripts.ts';

/**
 * An invented transcript. A turn is `[prompt, ...work, answer]`, and each piece of work is the calls of one message,
 * as `[tool, input, output]`.
 */
export function transcript(sessionId, turns) {
  const { user, say, use, result } = claudeSession({ sessionId });
  let second = 0;
  const next = () => second++;
  const work = (calls) => {
    const message = `${sessionId}-${second}`;
    return [
      ...calls.map(([tool, input], at) => use(next(), `${message}-${at}`, tool, input, message)),
      ...calls.map(([, , output], at) => result(next(), `${message}-${at}`, output)),
    ];
  };
  return turns.flatMap(([prompt, ...rest]) => [
    user(next(), prompt),
    ...rest.flatMap((part) => (typeof part === 'string' ? say(next(), part) : work(part))),
  ]);
}

/** Opens some files, with the label that `judge` gives each row: nothing, a value, or a value and its fields. */
export function reviewOf(t, files, judge) {
  const box = sandbox(t);
  const paths = Object.entries(files).map(([name, content]) => box.write(name, content));
  const labels = box.list(...paths).flatMap((row, at) => {
    const given = judge(row);
    return given ? { ...label(100_000 + at, 0, ...[given].flat()), parent_id: row.id } : [];
  });
  const sources = [...paths, '--labels', box.write('labels.jsonl', labels)];
  const args = (format, more) => ['export', ...sources, '--format', format, ...more];
  return {
    box,
    sources,
    lines: (format, ...more) => box.json(args(format, more)),
    run: (format, ...more) => box.run(args(format, more)),
  };
}

/** Over 10 MB of plain first turns, and only then a reason, earlier turns and calls of differing shapes. */
export function lateVariety(t) {
  const plain = Array.from({ length: 24 }, (_, at) =>
    transcript(`plain-${at}`, [[`ask ${at >> 1} ${'and more '.repeat(110_000)}`, `answer ${at}`]]),
  );
  const varied = ['good', 'bad'].map((verdict) =>
    transcript(`varied-${verdict}`, [
      ['look', 'Shall I?'],
      [
        'yes',
        [['Bash', { command: `ls ${verdict}`, timeout: 5 }, 'a b']],
        [
          ['Read', { file_path: '/first', range: [1, 2] }, 'A'],
          ['Read', { file_path: '/second', range: { from: 1.5 } }, 'B'],
        ],
        `It is ${verdict}.`,
      ],
    ]).map((record) => ({ ...record, timestamp: record.timestamp.replace('2026', '2027') })),
  );
  const files = Object.fromEntries([...plain, ...varied].map((records, at) => [`${at}.jsonl`, records]));
  return reviewOf(t, files, ({ prompt, response }) => {
    if (prompt === 'yes' && response.includes('bad'))
      return ['bad', { reason: 'late', extra: { correction: 'No.' } }];
    return prompt && (/[13579]$/.test(response) ? ['bad', { extra: { correction: 'better' } }] : 'good');
  });
}

/** Each message as a short text, with `~` before one that is not learnt. */
export const told = (messages) =>
  messages.map(
    ({ role, content, tool_calls: calls = [], weight }) =>
      `${weight === 0 ? '~' : ''}${role}: ${[content, ...calls.map((call) => `${call.function.name}()`)].filter(Boolean).join(' ')}`,
  );
