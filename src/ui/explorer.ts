import { setTimeout as delay } from 'node:timers/promises';
import type { Store } from '../ingest/store.ts';
import { Labeller } from '../labels/labeller.ts';
import { describeSecrets } from '../secrets/redact.ts';
import { allActions } from './actions/actions.ts';
import { composeFrame } from './frames/compose.ts';
import type { Host } from './host.ts';
import { Keyboard } from './keyboard.ts';
import { Reading } from './reader/reading.ts';
import { Messages } from './state/messages.ts';
import { assembleParts, type ExplorerOptions, type Uses } from './state/parts.ts';
import { Screen } from './state/screen.ts';

/** A log is small if its first screen was this much of it. */
const SMALL_LOG_PROGRESS = 0.03;
const SMALL_LOAD_MS = 25;

/** An explorer with no terminal of its own: keys go in, and frames come out. */
export interface Explorer {
  screen: Screen;
  keyboard: Keyboard;
  /** Gives a small log a moment to load, which is less than Ink takes. */
  loadIfSmall: () => Promise<void>;
  /** Styles the text that was left plain while the host was starting. */
  endDraft: () => void;
  /** Starting git takes a twentieth of a start, so it waits until the screen is up. */
  checkGit: () => void;
  /** Keeps up with the log from now on. */
  follow: () => void;
  /** Stops making frames, and saves the place. */
  close: () => void;
}

/** Saves nothing if nothing was done, which would only lose the earlier place. */
function savePlace(
  parts: Uses<'bookmark' | 'cards' | 'cursor' | 'history' | 'options' | 'query' | 'reviewer' | 'views'>,
): void {
  const { bookmark, cards, cursor, history, options, query, reviewer, views } = parts;
  const { walk } = views.top;
  const stepId = (walk instanceof Reading && cards.get(walk.place)?.stored.id) || '';
  const hasMoved = cursor.row > 0 || query.text !== options.query || history.lastStep !== undefined || stepId;
  const entryId = cards.get(cursor.selected)?.stored.id;
  const { text, unit, sample } = query;
  if (hasMoved && entryId)
    bookmark.save({ entryId, stepId, unit, query: text, isBlind: reviewer.isBlind, sample });
}

export async function openExplorer(store: Store, host: Host, options: ExplorerOptions): Promise<Explorer> {
  const messages = new Messages();
  const labeller = await Labeller.open(store, {
    ...options,
    onSecret: (name) => messages.say(describeSecrets([name]), 'warn'),
    onWarning: (message) => messages.say(message, 'warn'),
  });
  const invalidate = (): void => screen.invalidate();
  const parts = assembleParts({ store, labeller, messages, host, options }, invalidate);
  options.start?.(parts);
  parts.pages.isDraft = Boolean(host.isStarting);
  const screen = new Screen(() => {
    parts.views.sync();
    return { frame: composeFrame(parts, host.size), scene: parts.focus.scene };
  });
  store.subscribe(invalidate);
  return {
    screen,
    keyboard: new Keyboard(parts, allActions(parts), screen),
    async loadIfSmall() {
      // A failure is kept by the store or the search, and shown from there.
      if (store.progress > SMALL_LOG_PROGRESS)
        await Promise.race([Promise.allSettled([parts.query.matches.completed()]), delay(SMALL_LOAD_MS)]);
    },
    endDraft() {
      parts.pages.isDraft = false;
      invalidate();
    },
    checkGit: () => parts.custody.checkGit(invalidate),
    follow() {
      store.follow();
    },
    close() {
      screen.freeze();
      parts.tabs.close();
      savePlace(parts);
    },
  };
}
