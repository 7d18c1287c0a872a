import { at } from './entries.ts';

export const WORDS = [
  ...'retry Retry timeout prompt kind call null true 2026 1000 12 beta ta n'.split(' '),
  'café',
  'CAFÉ',
  'cafe\u0301',
  'don’t',
  'οδός',
  'ガイド'.normalize('NFD'),
  '한글',
  '한글'.normalize('NFD'),
  'ΟΔΟΣ',
  'οδος',
  'Привет',
  '数据库',
  '库',
  '🍵',
  'a"b',
  'C:\\new',
  'a/b',
  'x:y',
  '\n',
  '\t',
  '\u001b',
  '\u2028',
];

const text = (random) =>
  Array.from({ length: random.below(6) }, () => random.pick(WORDS)).join(random.pick([' ', ' ', '']));

function randomEntry(random, number, count) {
  const maybe = (value) => (random.chance(0.7) ? value : undefined);
  const start = {
    id: random.chance(0.95) ? `int-${number}` : random.chance(0.5) ? undefined : `int-${random.below(count)}`,
    kind: random.pick(['llm_call', 'llm_call', 'tool_call', 'field_change', 'label', 'label', 'note']),
    created_at: random.chance(0.93) ? at(random.chance(0.7) ? number : random.below(count)) : undefined,
    actor: maybe(random.pick(['dev', 'Dev Two', '张三'])),
  };
  const issue_id = maybe(random.pick(['bd-1', 'bd-1.2', 'bd-12', 'bd-2']));
  if (start.kind === 'label') {
    return {
      ...start,
      parent_id: `int-${random.below(count + 3)}`,
      label: random.pick(['good', 'BAD', 'flaky', 'retracted']),
      reason: maybe(text(random)),
    };
  }
  if (start.kind === 'field_change') {
    const [new_value, old_value] = [random.pick(['closed', 'open']), random.pick(['closed', 'open', ''])];
    return {
      ...start,
      issue_id,
      extra: {
        field: 'status',
        new_value,
        old_value,
        reason: maybe(random.pick(['Closed', '\n', text(random)])),
      },
    };
  }
  if (start.kind === 'tool_call') {
    const extra = random.pick([
      undefined,
      { output: text(random) },
      { [random.pick(WORDS)]: [1000, text(random)] },
      { status: 'failed' },
      { latency_ms: 12 },
    ]);
    return {
      ...start,
      issue_id,
      error: random.chance(0.2) ? text(random) : undefined,
      tool_name: random.pick(['bash', 'Edit']),
      exit_code: random.pick([0, 0, 1, undefined]),
      extra,
    };
  }
  return { ...start, issue_id, model: maybe('m-1'), prompt: text(random), response: maybe(text(random)) };
}

const asciiOnly = (json) =>
  json.replace(/[^\0-\x7f]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
const SPELLINGS = [
  (json) => json,
  (json) => json,
  (json) => json,
  asciiOnly,
  (json) => json.replace('[1000,', '[1e3, ').replaceAll('/', '\\/'),
];

/** The lines of a log with everything in it that real ones have: repeats, clashing ids, escapes and damage. */
export function randomLog(random, count, { isDamaged = false } = {}) {
  const lines = [];
  for (let number = 0; number < count; number++) {
    lines.push(random.pick(SPELLINGS)(JSON.stringify(randomEntry(random, number, count))));
    if (random.chance(0.04)) lines.push(random.pick(lines));
    if (isDamaged && random.chance(0.1)) {
      const line = random.pick(lines);
      lines.push(
        random.pick(['', '=======', '7', '\0\0\0', line.slice(0, 20), line.slice(0, 20) + line, `${line}\r`]),
      );
    }
  }
  return lines;
}
