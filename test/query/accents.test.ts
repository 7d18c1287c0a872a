import assert from 'node:assert/strict';
import { test } from 'node:test';
import { viewOf } from '../../src/index/bodies.ts';
import { AccentFinder } from '../../src/query/accents.ts';
import { looseSource } from '../../src/text/loose.ts';
import { seeded } from '../support/random.ts';

const LETTERS = [...'aeoAEOnN éÈöÖñåßøḁ-ά数', 'e\u0301'];

test('the accent finder passes over no match that needs an accent, and over most others', () => {
  const random = seeded(3);
  const counts = { matched: 0, passedOver: 0 };
  const some = (letters, most) =>
    Array.from({ length: 1 + random.below(most) }, () => random.pick(letters)).join('');
  for (let round = 0; round < 4000; round++) {
    const words = Array.from({ length: 1 + random.below(2) }, () => some([...'aeoN -'], 3));
    const text = `"${some(LETTERS, 6)}"`;
    const bytes = Buffer.from(text);
    const isFound = new AccentFinder(words).isAnyIn(bytes, viewOf(bytes), 0, bytes.length);
    const isPlainMatch = words.some((word) => text.toLowerCase().includes(word.toLowerCase()));
    if (!isPlainMatch && new RegExp(words.map(looseSource).join('|'), 'i').test(text)) {
      assert.ok(isFound, `${words} in ${text}`);
      counts.matched++;
    } else if (!isFound && /[éÈöÖñå]/.test(text)) counts.passedOver++;
  }
  assert.ok(counts.matched > 200 && counts.passedOver > 500, JSON.stringify(counts));
});
