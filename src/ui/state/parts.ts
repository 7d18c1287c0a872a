import type { Store } from '../../ingest/store.ts';
import type { Labeller } from '../../labels/labeller.ts';
import type { Order } from '../../query/order.ts';
import type { Host } from '../host.ts';
import { Readings } from '../reader/readings.ts';
import { ListView } from '../views/list.ts';
import { Bookmark } from './bookmark.ts';
import { Bursts } from './bursts.ts';
import { Cards } from './cards.ts';
import { Clearance } from './clearance.ts';
import { Cursor } from './cursor.ts';
import { Custody } from './custody.ts';
import { Focus } from './focus.ts';
import { History } from './history.ts';
import { Marks } from './marks.ts';
import { Memory, rememberedIn } from './memory.ts';
import type { Messages } from './messages.ts';
import { Pages } from './pages.ts';
import { TypedAhead } from './press.ts';
import { Prompts } from './prompts.ts';
import { Query, type Sample } from './query.ts';
import { Reviewer } from './reviewer.ts';
import { Scribe } from './scribe.ts';
import { Split } from './split.ts';
import { Summaries } from './summaries.ts';
import { Tabs } from './tabs.ts';
import { Tags } from './tags.ts';
import { Trail } from './trail.ts';
import { Views } from './views.ts';

export interface ExplorerOptions {
  query: string;
  actor?: string;
  reveal?: boolean;
  blind?: boolean;
  readOnly?: boolean;
  /** In place of the newest first. */
  order?: Order;
  /** Nothing else is shown. */
  sample?: Sample;
  /** In place of the file's name in the header. */
  name?: string;
  /** Opens what is to be shown first, over the list. */
  start?: (parts: Parts) => void;
}

interface Given {
  store: Store;
  labeller: Labeller;
  messages: Messages;
  host: Host;
  options: ExplorerOptions;
}

export interface Parts extends Given {
  bookmark: Bookmark;
  bursts: Bursts;
  cards: Cards;
  clearance: Clearance;
  cursor: Cursor;
  custody: Custody;
  focus: Focus;
  history: History;
  marks: Marks;
  memory: Memory;
  /** Tells the screen of what was learnt between keys. */
  onChange: () => void;
  pages: Pages;
  prompts: Prompts;
  query: Query;
  readings: Readings;
  reviewer: Reviewer;
  scribe: Scribe;
  split: Split;
  tabs: Tabs;
  tags: Tags;
  trail: Trail;
  typedAhead: TypedAhead;
  views: Views;
}

/** Some of the parts. An action or a piece of the frame names those that it needs. */
export type Uses<Name extends keyof Parts> = Pick<Parts, Name>;

/** Makes the parts that own an explorer's state. `onChange` hears of what they learn between keys. */
export function assembleParts(given: Given, onChange: () => void): Parts {
  const { store, labeller, messages, host, options } = given;
  const memory = new Memory(store);
  const remembered = messages.attempt(() => memory.read()) ?? rememberedIn(undefined);
  labeller.hasConsent = remembered.hasConsent;

  // In this order: each hears of a change in the log before those that build on it.
  const reviewer = new Reviewer(store, labeller);
  const custody = new Custody(store, messages);
  const tags = new Tags({ store, reviewer }, remembered.tags, (keyed) =>
    messages.attempt(() => memory.write({ tags: keyed })),
  );
  const cards = new Cards(store, Boolean(options.reveal));
  reviewer.setBlind(Boolean(options.blind));

  const query = new Query(store, options, onChange);
  query.history.push(...remembered.queries);
  const bursts: Bursts = new Bursts(store, query, () => views.top === list);
  const cursor = new Cursor(query, bursts);
  const split = new Split();
  const summaries = new Summaries(store);
  const pages = new Pages(store, cards, summaries, onChange);
  const bookmark = new Bookmark(memory, remembered);
  const [history, marks, prompts, typedAhead] = [new History(), new Marks(), new Prompts(), new TypedAhead()];
  const list = new ListView({
    store,
    query,
    cursor,
    cards,
    pages,
    marks,
    prompts,
    history,
    reviewer,
    summaries,
    bursts,
    split,
  });
  const readings = new Readings({ store, cards, summaries }, host);
  const views = new Views(list);
  return {
    ...given,
    bookmark,
    bursts,
    cards,
    clearance: new Clearance({ store, labeller, memory, messages, prompts, typedAhead, host }),
    cursor,
    custody,
    focus: new Focus({ store, cards, query, cursor, views, readings }),
    history,
    marks,
    memory,
    onChange,
    pages,
    prompts,
    query,
    readings,
    reviewer,
    scribe: new Scribe({ store, labeller, history, tags, bookmark, messages }),
    split,
    tabs: new Tabs({ store, query, prompts }, onChange),
    tags,
    trail: new Trail(query, cursor),
    typedAhead,
    views,
  };
}
