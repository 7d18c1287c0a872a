import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import stringWidth from 'string-width';
import { writeDemo } from '../../src/demo/files.ts';
import { BINDINGS } from '../../src/ui/keys/table.ts';
import { calls } from '../support/entries.ts';
import { bundledInk, drawnBy, headless } from '../support/explorer.ts';
import { seeded } from '../support/random.ts';
import { randomLog } from '../support/random-log.ts';
import { parseLines, sandbox } from '../support/sandbox.ts';
import { conversation, writeStory } from './conversation.ts';
import { upheavals } from './upheaval.ts';

const ink = await bundledInk();
const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 6);
const KEYS = [
  ...BINDINGS.flatMap(({ keys }) => Object.keys(keys)),
  ...'1212yyn数é',
  ...'enter escape escape backspace ctrl-w alt-b'.split(' '),
];
const FAULT = /Cannot read|is not a function|Invalid|undefined|EBADF/;

/** Every verdict written to a log. The journal keeps those that the log has since lost. */
function verdictsIn(box) {
  const files = readdirSync(box.home, { recursive: true }).filter((name) => name.endsWith('.jsonl'));
  const entries = files.flatMap((name) => parseLines(readFileSync(join(box.home, name), 'utf8')));
  return entries.filter(({ label }) => label === 'good' || label === 'bad');
}

async function pressAtRandom(box, store, random, disturb) {
  const explorer = await headless(store);
  const drawn = await drawnBy(ink, explorer);
  let labelled = 0;
  for (let step = 0; step < 300; step++) {
    if (random.chance(0.05)) explorer.resize(1 + random.below(170), 1 + random.below(50));
    disturb();
    await explorer.look();
    const { width, height } = explorer.host.size;
    assert.equal(drawn.rows.length, height);
    for (const row of drawn.rows.map((styled) => styled.replace(/\x1b\[[\d;]+m/g, '')))
      assert.ok(stringWidth(row) <= width && !/[\0-\x1f\x7f-\x9f\u2028]/.test(row), row);

    const { selected, frame } = explorer;
    const key = random.chance(0.1) ? random.pick('12') : random.pick(KEYS);
    const before = new Set(verdictsIn(box).map(({ id }) => id));
    if (key === 'paste') explorer.keyboard.paste('1\n\x1b[A🍵');
    else explorer.keyboard.press(key);
    await explorer.look();
    assert.doesNotMatch(explorer.notice, FAULT);
    if (frame.prompt) continue;
    for (const { parent_id } of verdictsIn(box).filter(({ id }) => !before.has(id))) {
      assert.equal(parent_id, selected, `step ${step}`);
      labelled++;
    }
  }
  drawn.unmount();
  store.close();
  return labelled;
}

test('random keys and sizes never crash the screen, overflow it, or label another entry than the selected one', async (t) => {
  let labelled = 0;
  for (let seed = 0; seed < ROUNDS; seed++) {
    const [random, box] = [seeded(seed), sandbox(t)];
    const isDemo = seed % 2 === 0;
    const paths = isDemo
      ? writeDemo(box.cwd, Date.UTC(2026, 8))
      : [box.write('log', randomLog(random, 60, { isDamaged: true }).join('\n'))];
    const store = await box.store(paths);
    await store.load();
    labelled += await pressAtRandom(box, store, random, () => {
      if (isDemo || !random.chance(0.03)) return;
      box.append('log', `\n${randomLog(random, 3).join('\n')}\n`);
      store.refresh();
    });
  }
  assert.ok(labelled > 20, `${labelled} labels`);
});

test('nor among sessions, while one grows and is cut short', async (t) => {
  let labelled = 0;
  for (let seed = 0; seed < ROUNDS; seed++) {
    const [random, box] = [seeded(seed), sandbox(t)];
    const story = writeStory(box);
    const original = box.read('claude/story.jsonl');
    box.write('claude/other.jsonl', conversation('other', -100).ask('Look').run('ls').say('Seen.').take());
    const store = await box.store(['claude'], { tuning: { quietMs: 1 } });
    const steps = ['ask', 'say', 'think', 'run', 'run', 'fail'];
    labelled += await pressAtRandom(box, store, random, () => {
      if (random.chance(0.01)) box.write('claude/story.jsonl', original);
      else if (random.chance(0.1)) box.append('claude/story.jsonl', story[random.pick(steps)]('more').take());
      if (random.chance(0.3)) store.refresh();
    });
  }
  assert.ok(labelled > 20, `${labelled} labels`);
});

test('nor do they while the log is replaced, cut short and added to', async (t) => {
  let labelled = 0;
  for (let seed = 0; seed < ROUNDS; seed++) {
    const [random, box] = [seeded(seed), sandbox(t)];
    const path = box.write('log', calls(80));
    const store = await box.store([path], { tuning: { firstBytes: 1000, sliceBytes: 2000, quietMs: 1 } });
    const disturb = upheavals(path, random);
    labelled += await pressAtRandom(box, store, random, () => {
      if (random.chance(0.1)) disturb();
      // The explorer hears of a change at some later moment, or only as it writes.
      if (random.chance(0.3)) store.refresh();
    });
  }
  assert.ok(labelled > 20, `${labelled} labels`);
});

test('nor in the built explorer', async (t) => {
  const [random, box] = [seeded(1), sandbox(t)];
  const disturb = upheavals(box.write('log', calls(80)), random);
  const screen = await box.explore(['log']);
  const wanted = [];
  for (let step = 0; step < 8 * ROUNDS; step++) {
    // Text in the query is a sign that every key before it has been acted on.
    await screen.press(`${random.pick(['j', 'jjj', 'k', 'G', 'g', ']'])}/is:${step}`, `is:${step}█`);
    await screen.press('\x1b', '/ to search');
    if (random.chance(0.4)) disturb();
    const shown = new Set([screen.selected]);
    const verdicts = verdictsIn(box).length;
    await screen.press(`${random.pick('12')}?`, ({ screen: text, selected }) => {
      // A frame may be on its way as the key is sent.
      shown.add(selected);
      return /Help|left the list|changed under/.test(text);
    });
    if (!screen.screen.includes('Help')) await screen.press('?', 'Help');
    await screen.press('\x1b', '/ to search');
    for (const { parent_id } of verdictsIn(box).slice(verdicts)) {
      wanted.push(parent_id);
      const prompt = new RegExp(`prompt ${parent_id.slice('int-'.length)}\\b`);
      assert.match([...shown].join('\n'), prompt);
    }
  }
  assert.ok(wanted.length > 10, `${wanted.length} labels`);
  assert.equal((await screen.send('q').exited).exitCode, 0);
});
