import { PassThrough } from 'node:stream';
import { lineText } from '../../src/text/line.ts';
import { openExplorer } from '../../src/ui/explorer.ts';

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
    /** The id of the entry that is selected in the frame. */
    get selected() {
      return screen.scene.selected?.stored.id;
    },
    get notice() {
      return session.frame.notices.map(lineText).join(' ');
    },
    /** Presses keys in one burst, and waits for them all to have been acted on. */
    async press(keys) {
      for (const key of keys) keyboard.press(key);
      await keyboard.idle();
    },
    resize(width, height) {
      host.size = { width, height };
      screen.refresh();
    },
  };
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
