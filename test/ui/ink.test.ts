// The bundle replaces two parts of Ink for speed. These tests hold it to the frames of Ink as it is published.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { inkParts } from '../../bin/ink-parts.mjs';
import { paint } from '../../src/text/paint.ts';
import { firstFrame } from '../../src/ui/rows/first-frame.ts';
import { FrameWriter } from '../../src/ui/terminal/frame-writer.ts';
import { cellsOf, cellsOn, emulatorOf } from '../support/cells.ts';
import { bundledInk, drawnBy, headless } from '../support/explorer.ts';
import { seeded } from '../support/random.ts';
import { ROOT, sandbox } from '../support/sandbox.ts';
import { writeEverySource } from './every-source.ts';

// Ink decides on colours as it loads.
process.env.FORCE_COLOR = '3';
const published = await import('../../src/ui/terminal/mount.tsx');
const bundled = await bundledInk();

const COLOUR = { style: 'colour', ascii: false };
/** Bursts of keys, which between them open every component. */
const TOUR = [
  'jj',
  ['enter', 'j'],
  'v',
  ['escape', ...'/数', 'backspace', ...'抹茶'],
  ['enter', 't'],
  ['escape', 'escape', 's', 'j'],
  ['escape', '!'],
  ['escape', '?', 'pagedown'],
  ['escape', ...'fis'],
  ['escape', ...'lne'],
  ['escape', 'space', '2'],
  ['n', 'escape', ...'/kind:', 'tab'],
  ['ctrl-u', ...'kind:none', 'enter'],
];

async function everySource(t) {
  const box = sandbox(t);
  const store = await box.store(writeEverySource(box));
  await store.load();
  return headless(store);
}

test('only the compositor and the width function are replaced', () => {
  assert.deepEqual(readdirSync(join(ROOT, 'src/ui/terminal/ink-parts')), ['output.ts', 'string-width.ts']);
});

test('components of every kind are drawn as Ink itself draws them', async (t) => {
  const outfile = sandbox(t).path('gallery.mjs');
  const { metafile } = await build({
    entryPoints: [join(import.meta.dirname, 'gallery.ts')],
    outfile,
    bundle: true,
    metafile: true,
    platform: 'node',
    format: 'esm',
    banner: { js: "import{createRequire as from}from'node:module';const require=from(import.meta.url);" },
    plugins: [inkParts],
  });
  assert.ok(Object.keys(metafile.inputs).some((path) => path.endsWith('ink-parts/output.ts')));
  const galleries = [await import('./gallery.ts'), await import(outfile)];
  const compare = async (name, elementOf) => {
    const [theirs, ours] = galleries.map((gallery) => gallery.draw(elementOf(gallery), 40));
    assert.deepEqual(await cellsOf(ours, 100), await cellsOf(theirs, 100), name);
  };
  for (const name of Object.keys(galleries[0].GALLERY)) await compare(name, ({ GALLERY }) => GALLERY[name]);
  assert.match(galleries[1].draw(galleries[1].GALLERY.colours, 40)[0], /\x1b\[38;2;255;136;0m/);
  for (let seed = 0; seed < 30 * Number(process.env.FUZZ_ROUNDS ?? 10); seed++)
    await compare(`seed ${seed}`, ({ randomTree }) => randomTree(seeded(seed)));
});

for (const [width, height] of [
  [80, 24],
  [160, 45],
]) {
  test(`the explorer draws the same frames on unmodified Ink at ${width}x${height}, and sends what gives them`, async (t) => {
    const explorer = await everySource(t);
    explorer.resize(width, height);
    const [theirs, ours] = [await drawnBy(published, explorer), await drawnBy(bundled, explorer)];
    t.after(() => [theirs.unmount(), ours.unmount()]);
    const emulator = emulatorOf(width, height);
    const writer = new FrameWriter((text) => emulator.write(text));
    const seen = new Set();
    for (const keys of TOUR) {
      await explorer.press(keys);
      const cells = await cellsOf(theirs.rows, width);
      assert.deepEqual(await cellsOf(ours.rows, width), cells, String(keys));
      writer.write(ours.rows);
      await new Promise((resolve) => emulator.write('', resolve));
      assert.deepEqual(cellsOn(emulator), cells, String(keys));
      seen.add(explorer.frame.view.type).add(explorer.frame.prompt?.type);
    }
    for (const type of ['list', 'detail', 'thread', 'sheet', 'help', 'picker', 'field', 'question'])
      assert.ok(seen.has(type), type);
  });
}

test('the frame that is painted before Ink has loaded is the one that Ink draws, at any size', async (t) => {
  const explorer = await everySource(t);
  for (const look of [COLOUR, { ...COLOUR, ascii: true }]) {
    const drawn = await drawnBy(bundled, explorer, look);
    for (const width of [2, 3, 30, 80, 130, 161]) {
      for (const height of [1, 2, 3, 7, 8, 17, 45]) {
        explorer.resize(width, height);
        await explorer.look();
        const early = firstFrame(explorer.frame).map((line) => paint(line, look));
        assert.deepEqual(await cellsOf(early, 170), await cellsOf(drawn.rows, 170), `${width}x${height}`);
      }
    }
    drawn.unmount();
  }
});
