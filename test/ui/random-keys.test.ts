import assert from 'node:assert/strict';
import { test } from 'node:test';
import stringWidth from 'string-width';
import { lineText } from '../../src/text/line.ts';
import { writeDemo } from '../../src/demo/files.ts';
import { dispatch } from '../../src/ui/dispatch.ts';
import { drawFrame } from '../../src/ui/frame.ts';
import { BINDINGS } from '../../src/ui/keys.ts';
import { startSession } from '../../src/ui/start.ts';
import { seeded } from '../support/random.ts';
import { randomLog } from '../support/random-log.ts';
import { sandbox } from '../support/sandbox.ts';

const KEYS = [
  ...BINDINGS.flatMap(({ keys }) => keys),
  ...'1212yyn数é',
  'enter',
  'enter',
  'escape',
  'escape',
  'escape',
  'tab',
  'backspace',
  'ctrl-w',
  'alt-b',
  { paste: '1\n\x1b[A🍵' },
];
const host = {
  redraw() {},
  repaint() {},
  copy() {},
  leave() {},
  suspend: async () => {},
  run: async () => 0,
};

test('random keys and sizes never crash the screen, overflow it, or label another entry than the selected one', async (t) => {
  let labelled = 0;
  for (let seed = 0; seed < Number(process.env.FUZZ_ROUNDS ?? 10); seed++) {
    const random = seeded(seed);
    const box = sandbox(t);
    const paths =
      seed % 2 === 0
        ? writeDemo(box.cwd, Date.UTC(2026, 8))
        : [box.write('log', randomLog(random, 60, { isDamaged: true }).join('\n'))];
    const store = await box.store(paths);
    const session = await startSession(store, host, { query: '' });
    let size = [80, 24];
    for (let step = 0; step < 400; step++) {
      if (random.chance(0.05)) size = [1 + random.below(170), 1 + random.below(50)];
      if (random.chance(0.03) && seed % 2 === 1) box.append('log', `\n${randomLog(random, 3).join('\n')}\n`);
      await store.load();
      await session.selection.settled();
      const frame = drawFrame(session, ...size).map(lineText);
      assert.equal(frame.length, size[1]);
      for (const line of frame)
        assert.ok(
          stringWidth(line) <= size[0] && !/[\0-\x1f\x7f-\x9f\u2028]/.test(line),
          `seed ${seed}: ${line}`,
        );

      const { card, prompt, review } = session;
      const [key, deeds] = [random.pick(KEYS), review.deeds.length];
      dispatch(session, key);
      while (session.busy) await session.busy;
      assert.doesNotMatch(
        session.message?.text ?? '',
        /Cannot read|is not a function|Invalid/,
        `seed ${seed}`,
      );
      if (prompt || review.deeds.length <= deeds) continue;
      const written = store.index.entry(store.index.find(review.deeds.at(-1).labelIds[0]));
      assert.equal(written.parent_id, card.entry.id, `seed ${seed}, step ${step}`);
      labelled++;
    }
    store.close();
  }
  assert.ok(labelled > 20);
});
