import { messageOf } from '../model/errors.ts';
import type { Card } from '../render/card.ts';
import { parseQuery } from '../query/parse.ts';
import { Selection } from '../query/selection.ts';
import type { Labeller } from '../labels/labeller.ts';
import type { Store } from '../ingest/store.ts';
import type { Tone } from '../text/line.ts';
import { redact } from '../secrets/redact.ts';
import { Cards } from './cards.ts';
import { Cursor } from './cursor.ts';
import type { Prompt } from './prompt.ts';
import { Review } from './review.ts';
import type { View } from './view.ts';

/** What the explorer needs of a terminal. */
export interface Host {
  redraw: () => void;
  /** Draws everything afresh, after something else has written on the screen. */
  repaint: () => void;
  copy: (text: string) => void;
  /** Lends the terminal to a shell command. Resolves to its exit code. */
  run: (command: string, options: { argument?: string; input?: string }) => Promise<number>;
  suspend: () => Promise<void>;
  leave: (next?: 'demo') => void;
}

export interface SessionOptions {
  query: string;
  reveal?: boolean;
  blind?: boolean;
  readOnly?: boolean;
  /** The keys of a sample's entries. Nothing else is shown. */
  sample?: ReadonlySet<number>;
  /** In place of the file's name in the header. */
  name?: string;
}

/** The state of one explorer. Entries stay in the store; keys change this through the key table. */
export class Session {
  readonly store: Store;
  readonly labeller: Labeller;
  readonly host: Host;
  readonly options: SessionOptions;
  readonly review: Review;
  readonly cards: Cards;
  readonly cursor = new Cursor(() => this.selection);
  /** The list, and whatever has been opened on top of it. */
  readonly views: View[] = [];
  readonly queryHistory: string[] = [];
  queryText: string;
  prompt: Prompt | undefined;
  /** Stays until the next key. */
  message: { text: string; tone: Tone } | undefined;
  isRaw = false;
  /** The selection that was last on screen. */
  drawn: Selection | undefined;
  /** Keys wait while this is pending. */
  busy: Promise<void> | undefined;
  /** Keys and pastes that have not been acted on yet. */
  readonly typedAhead: (string | { paste: string })[] = [];
  #selection: Selection | undefined;

  constructor(store: Store, labeller: Labeller, host: Host, options: SessionOptions) {
    this.store = store;
    this.labeller = labeller;
    this.host = host;
    this.options = options;
    // In this order: each hears of a change before those that build on it.
    this.review = new Review(store, labeller);
    this.cards = new Cards(store);
    this.cards.isRevealed = Boolean(options.reveal);
    this.review.setBlind(Boolean(options.blind));
    this.queryText = options.query;
    store.subscribe(() => host.redraw());
  }

  /** Made when it is first needed, so that a burst of typing searches once. */
  get selection(): Selection {
    return (this.#selection ??= this.#select());
  }

  get view(): View {
    return this.views.at(-1)!;
  }

  /** The entry that is visibly selected. */
  get card(): Card | undefined {
    const record = this.view.entries?.selected;
    return record === undefined ? undefined : this.cards.get(record);
  }

  say(text: string, tone: Tone = 'plain'): void {
    this.message = { text: this.cards.mask(text), tone };
  }

  setQuery(text: string, { isForced = false } = {}): void {
    const sources = (query: string): string =>
      parseQuery(query)
        .terms.map(({ source }) => source)
        .join(' ');
    const isSame = sources(text) === sources(this.queryText);
    this.queryText = text;
    if (isSame && !isForced) return;
    this.#selection?.close();
    this.#selection = undefined;
  }

  /** Does something that takes a while. Keys typed meanwhile are acted on after it, in order. */
  hold(work: () => Promise<unknown>): void {
    this.busy = work().then(
      () => {},
      (error: unknown) => this.say(messageOf(error), 'bad'),
    );
  }

  syncCursor(): void {
    const { store } = this;
    const isLoading = store.isLoading || store.hasOpenPipe;
    this.cursor.sync({
      isLoading,
      isHeld: this.prompt !== undefined && !this.prompt.isQuery,
      isUnsettled: !this.selection.isComplete || Boolean(this.prompt?.isQuery),
    });
  }

  /** Saves where the review stands, unless nothing was done, which would only lose the earlier place. */
  remember(): void {
    const { cursor, queryText } = this;
    const hasMoved = cursor.row > 0 || queryText !== this.options.query || this.review.deeds.length > 0;
    const entryId = cursor.selected === undefined ? undefined : this.cards.get(cursor.selected)?.entry.id;
    if (hasMoved && entryId) this.review.memory.write({ entryId, query: redact(queryText) });
  }

  #select(): Selection {
    const options = { correctsTypos: true, only: this.options.sample, onChange: () => this.host.redraw() };
    return new Selection(this.store, parseQuery(this.queryText), options);
  }
}
