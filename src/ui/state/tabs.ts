import type { Store } from '../../ingest/store.ts';
import { parseQuery, withTerm } from '../../query/parse.ts';
import type { Tab, TabModel } from '../frame.ts';
import type { Matches } from './matches.ts';
import type { Prompts } from './prompts.ts';
import { termsOf, type Query } from './query.ts';
import type { Unit } from './unit.ts';

interface Needs {
  store: Store;
  query: Query;
  prompts: Prompts;
}

type Counts = Partial<Record<Tab, number>>;

const TABS: readonly Tab[] = ['sessions', 'entries', 'flagged', 'disputed'];
const STATE_TABS = ['flagged', 'disputed'] as const;
/** A log of up to this many records is counted as its frame is made, and a larger one between keys. */
const MOST_AT_ONCE = 5000;
const MOST_WHILE_TYPING = 300;
const SLICE_ROWS = 20_000;
const PAUSE_MS = 60;

/**
 * The tabs, and how many rows each would show. A tab is no state of its own: Flagged is the entries with
 * `is:flagged` in the query, so that whatever works on a query works on a tab.
 */
export class Tabs {
  readonly #needs: Needs;
  readonly #onCounted: () => void;
  #read: { text: string; unit: Unit; active: Tab; common: string; terms: string } | undefined;
  /** The searches for the tabs that are not shown. They last as long as the one that is. */
  #others: { of: Matches; searches: Partial<Record<Unit, Matches>> } | undefined;
  #counted: { terms: string; counts: Counts } | undefined;
  #isOutdated = true;
  #timer: NodeJS.Timeout | undefined;

  constructor(needs: Needs, onCounted: () => void) {
    this.#needs = needs;
    this.#onCounted = onCounted;
    needs.store.subscribe(() => (this.#isOutdated = true));
  }

  textFor(tab: Tab): string {
    const { common } = this.#current;
    return tab === 'sessions' || tab === 'entries' ? common : withTerm(common, 'is', `is:${tab}`);
  }

  /** A tab with nothing to offer is left out. */
  models(): TabModel[] {
    const { store, query } = this.#needs;
    const { active, terms } = this.#current;
    const { isComplete, matchCount } = query.matches.search;
    if (isComplete) this.#keepUp();
    const last = this.#counted;
    const counts = {
      ...(last?.terms === terms && last.counts),
      [active]: isComplete ? matchCount : undefined,
    };
    const isOffered = (name: Tab): boolean =>
      name === 'entries' ||
      (name === 'sessions'
        ? !store.isLoading && store.index.sessions.rowCount > 0 && counts.sessions !== 0
        : Boolean(last?.counts[name]));
    return TABS.filter((name) => name === active || isOffered(name)).map((name) => ({
      name,
      count: counts[name],
      isActive: name === active,
    }));
  }

  close(): void {
    clearTimeout(this.#timer);
    for (const search of Object.values(this.#others?.searches ?? {})) search.close();
    this.#timer = this.#others = undefined;
  }

  /** Which tab the query stands for, and what it has in common with the others. */
  get #current(): { active: Tab; common: string; terms: string } {
    const { text, unit } = this.#needs.query;
    if (this.#read?.text === text && this.#read.unit === unit) return this.#read;
    const has = (tab: Tab): boolean =>
      parseQuery(text).where.some((expr) => 'source' in expr && expr.source === `is:${tab}`);
    const state = unit === 'entries' ? STATE_TABS.find(has) : undefined;
    const common = state ? withTerm(text, 'is', `is:${state}`).slice(0, -`is:${state}`.length).trim() : text;
    this.#read = { text, unit, active: state ?? unit, common, terms: termsOf(common) };
    return this.#read;
  }

  #keepUp(): void {
    const { store, query, prompts } = this.#needs;
    if (this.#others?.of !== query.matches) {
      this.close();
      this.#others = { of: query.matches, searches: {} };
      this.#isOutdated = true;
    }
    if (!this.#isOutdated || this.#timer) return;
    if (store.index.recordCount <= (prompts.isQueryOpen ? MOST_WHILE_TYPING : MOST_AT_ONCE))
      Array.from(this.#count());
    else if (!prompts.isQueryOpen) this.#continue(this.#count(), PAUSE_MS);
  }

  #continue(counting: Generator<void>, afterMs: number): void {
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      if (this.#needs.query.matches !== this.#others?.of) return;
      if (counting.next().done) this.#onCounted();
      else this.#continue(counting, 0);
    }, afterMs).unref();
  }

  /** Undefined where the answer is all that there is, which takes no search. */
  #searchFor(unit: Unit): Matches | undefined {
    const { query } = this.#needs;
    const { active, common } = this.#current;
    if (common === '' && !query.sample) return undefined;
    return active === unit ? query.matches : (this.#others!.searches[unit] ??= query.search(common, unit));
  }

  /** Gives up if a search is under way, whose end brings another frame and so another try. */
  *#count(): Generator<void> {
    const { index } = this.#needs.store;
    const { terms } = this.#current;
    const sessions = index.sessions.rowCount > 0 ? this.#searchFor('sessions') : undefined;
    const entries = this.#searchFor('entries');
    if (sessions?.search.isComplete === false || entries?.search.isComplete === false) return;
    this.#isOutdated = false;
    const counts = {
      sessions: sessions?.search.matchCount ?? index.sessions.all.length,
      entries: entries?.search.matchCount ?? index.rowCount,
      flagged: 0,
      disputed: 0,
    };
    const rows = entries?.current.rows ?? index.timeline.all;
    const strayed = entries && counts.entries < rows.length ? entries.pinned?.recordIn(index) : undefined;
    const [isFlagged, isDisputed] = [index.stateTest('flagged'), index.stateTest('disputed')];
    for (let at = 0; at < rows.length; at++) {
      if (at % SLICE_ROWS === 0) yield;
      const record = rows[at]!;
      if (entries ? record === strayed : !index.isRow(record)) continue;
      if (isFlagged(record)) counts.flagged++;
      if (isDisputed(record)) counts.disputed++;
    }
    this.#counted = { terms, counts };
  }
}
