import { PassThrough } from 'node:stream';
import { loadInk } from '../../bin/code-cache.js';
import { lineText } from '../../src/text/line.ts';
import { openExplorer } from '../../src/ui/explorer.ts';
import { inputRead } from '../../src/ui/state/screen.ts';
import { ROOT } from './sandbox.ts';

/** The components and Ink, as they are shipped. */
export const bundledInk = () => loadInk(`${ROOT}/dist`);

/** The explorer in this process, on a terminal that only has a size. Its frames are read as data. */
export async function headless(store, options = {}) {
  const host = {
    size: { width: 80, height: 24 },
    repaint() {},
    leave() {},
    copy: async () => 'copied',
    suspend: async () => {},
    run: async () => 0,
  };
  const explorer = await openExplorer(store, host, { query: '', ...options });
  const { screen, keyboard } = explorer;
  screen.follow();
  const session = {
    ...explorer,
    host,
    get frame() {
      return screen.current();
    },
    /** The id of the entry that a key pressed now is aimed at. */
    get selected() {
      return screen.scene.selected?.stored.id;
    },
    get notice() {
      return session.frame.notices.map(lineText).join(' ');
    },
    /** Waits until every key has been acted on, and the frame that it led to has been seen. */
    async look() {
      await keyboard.idle();
      await inputRead();
      await inputRead();
    },
    /** Presses keys in one burst. */
    async press(keys) {
      for (const key of keys) keyboard.press(key);
      await session.look();
    },
    load: () => store.load().then(session.look),
    resize(width, height) {
      host.size = { width, height };
      screen.refresh();
    },
  };
  await session.look();
  return session;
}

/** Has a build of Ink draw an explorer. `rows` are those of its last frame. */
export async function drawnBy({ mount }, explorer, look = { style: 'colour', ascii: false }) {
  const ignore = () => {};
  const keyboard = Object.assign(new PassThrough(), {
    isTTY: true,
    setRawMode: ignore,
    ref: ignore,
    unref: ignore,
  });
  const drawn = { rows: [] };
  const streams = { keyboard, size: () => explorer.host.size, onFrame: (rows) => (drawn.rows = rows) };
  const { unmount } = await mount({ ...explorer, look }, streams);
  return Object.assign(drawn, { unmount });
}
