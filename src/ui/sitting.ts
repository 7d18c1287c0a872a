import { setTimeout as delay } from 'node:timers/promises';
import { notice, withProgress } from '../cli/io.ts';
import type { ListingOptions } from '../cli/options.ts';
import { queryTextOf } from '../cli/reading.ts';
import { Store, type StoreOptions } from '../ingest/store.ts';
import { orderOf } from '../query/order.ts';
import { parseStrictly } from '../query/parse.ts';
import { describeSample, sampleOf, selectAll } from '../query/select.ts';
import { Selection } from '../query/selection.ts';
import { code, markdown } from '../render/document.ts';
import { layOut } from '../render/layout.ts';
import { percent } from '../text/format.ts';
import { isDumb } from '../text/paint.ts';
import { openExplorer, type Explorer } from './explorer.ts';
import type { Departure } from './host.ts';
import type { ExplorerOptions } from './state/parts.ts';
import type { Sample } from './state/query.ts';
import { openingUnit } from './state/unit.ts';
import { Terminal } from './terminal/terminal.ts';

const IDLE_MS = 100;
const WORTH_REHEARSING = 20_000;

export interface ScreenOptions extends ListingOptions {
  blind?: boolean;
}

export const canDraw = (): boolean => process.stdout.isTTY && !isDumb(process.env);

/** What the explorer's commands do where nothing can be drawn. */
export async function listInstead(paths: string[], options: ScreenOptions): Promise<void> {
  if (process.stdout.isTTY && !options.json)
    notice("TERM=dumb cannot show the explorer, so this is what 'auditlens list' prints");
  await (await import('../cli/commands/list.ts')).run(paths, options);
}

async function drawSample(store: Store, options: ScreenOptions): Promise<Sample | undefined> {
  const { sample: size, seed = '0' } = options;
  if (size === undefined) return undefined;
  const query = queryTextOf(options);
  const parsed = parseStrictly(query);
  await withProgress(() => `loading ${percent(store.progress)}`, store.load());
  const unit = openingUnit(store, query);
  const rows = await withProgress(() => 'searching', selectAll(store, parsed, { unit }));
  const { index } = store;
  return {
    unit,
    keys: new Set(Array.from(sampleOf(index, rows, size, seed), (record) => index.keyOf(record))),
    recipe: describeSample(index, rows, { query, size, seed }),
  };
}

/** Resolves once no frame has been drawn for a while. */
async function untilIdle({ screen }: Explorer): Promise<void> {
  for (let frame; frame !== screen.current(); await delay(IDLE_MS)) frame = screen.current();
}

/** The first search, emoji, answer and command have code to compile, which is better done now than under a key. Nothing is kept. */
async function prepareWhenIdle(store: Store, explorer: Explorer): Promise<void> {
  await store.load();
  if (store.index.settledCount >= WORTH_REHEARSING) {
    const rehearsal = new Selection(store, parseStrictly('error the'));
    await Promise.race([rehearsal.settled(), delay(IDLE_MS)]).finally(() => rehearsal.close());
  }
  await delay(IDLE_MS);
  explorer.checkGit();
  for (const make of [() => markdown('- *a* `b` ✅'), () => code('a "b"', 'bash')]) {
    await untilIdle(explorer);
    Array.from(layOut(make(), { width: 80 }));
  }
}

type SittingOptions = ScreenOptions & Pick<ExplorerOptions, 'name' | 'start'>;

/** Opens some logs, and shows them. */
export async function sit(
  source: StoreOptions,
  options: SittingOptions,
  inherited?: Terminal,
): Promise<Terminal> {
  const store = await Store.open({ ...source, live: options.sample === undefined, allowMissing: true });
  return sitAt(store, options, inherited);
}

/** Shows a store until the user leaves. Quitting ends the process; asking for the demo hands on the terminal. */
export async function sitAt(store: Store, options: SittingOptions, inherited?: Terminal): Promise<Terminal> {
  const order = orderOf(options);
  const sample = await drawSample(store, options);
  const terminal = inherited ?? new Terminal();
  const explorer = await openExplorer(store, terminal, {
    ...options,
    query: queryTextOf(options),
    sample,
    order,
  });
  terminal.device.cleanups.push(explorer.close);
  const departure = await new Promise<Departure>((resolve, reject) => {
    // The store keeps a failure to load, and the screen shows it from there.
    terminal
      .show(explorer, resolve)
      .then(() => Promise.allSettled([prepareWhenIdle(store, explorer)]), reject);
    explorer.follow();
  });
  if (departure === 'quit') process.exit();
  explorer.close();
  store.close();
  return departure === 'transcripts'
    ? sit({ ...store.options, transcripts: true }, options, terminal)
    : terminal;
}
