import { appendFileSync, copyFileSync, rmSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { appendEntry, openLog } from '../../dist/index.js';
import { Store } from '../../src/ingest/store.ts';
import { call, jsonLines } from '../support/entries.ts';
import { seeded } from '../support/random.ts';
import { recall } from '../support/typos.ts';
import { GLANCE_MS, LOADED, search } from './against-peers.ts';
import { cpuMs, keyTimes, median, megabytes, sinceStart, timeKeys } from './probes.ts';
import {
  command,
  explorer,
  grouped,
  LARGE,
  log,
  MEDIUM,
  place,
  size,
  table,
  time,
  warm,
} from './workshop.ts';

const back = (screen) => screen.press('\x1b', 'to search');
// Only down, since a key that moves nothing draws nothing, and would be timed to the next frame.
const worstKey = async (screen, until) => Math.max(...(await keyTimes(screen, ['j'], until)));

async function onScreen(count) {
  const copy = `${place.cwd}/labelled.jsonl`;
  copyFileSync(log(count), copy);
  const result = await explorer([copy], async (screen) => {
    const found = {};
    await sinceStart(screen, 'NEWEST');
    found['A key typed at the first frame'] = await timeKeys(screen, 'j', / 2\/\d/);
    found['Slowest key during the load'] = await worstKey(
      screen,
      (pressed) => pressed > 0 && LOADED.test(screen.lines[0]),
    );
    await delay(GLANCE_MS);
    found['First matches of a search'] = await timeKeys(
      screen,
      '/server module\r',
      /[1-9][\d,]* (?:so far|match)/,
    );
    found['Slowest key during the search'] = await worstKey(
      screen,
      (pressed) => pressed > 0 && /\d match/.test(screen.lines[1]),
    );
    await back(screen);
    found['Field filter'] = await search(screen, 'is:failed tool:bash');
    await back(screen);
    found['Pick list of issues'] = await timeKeys(screen, 'fissue\r', /issue: .* of \d/);
    await back(screen);
    found.Thread = await timeKeys(screen, 't', 'current state');
    await back(screen);
    found.Stats = await timeKeys(screen, 's', 'Review');
    await back(screen);
    found['A verdict, synced to disk'] = median(
      await keyTimes(screen, ['1', '2'], (pressed) => pressed >= 20),
    );
    return found;
  });
  result['Bulk label of 10,000'] = await explorer([copy, '--sample', '10000'], async (screen) => {
    await screen.waitFor('10,000 matches');
    await screen.press('*lbulk\r\r', '(y/n)');
    return timeKeys(screen, 'y', 'Saved bulk');
  });
  const { id } = await appendEntry({ kind: 'note' }, { ...place, file: copy });
  result['`show`'] = command(['show', id, '-f', warm(copy)]);
  result['`label`'] = command(['label', id, '--label', 'good', '-f', copy]);
  result['`stats`'] = command(['stats', copy]);
  const start = performance.now();
  const opened = await openLog(copy, { ...place, env: { ...place.env, XDG_CACHE_HOME: `${copy}.${count}` } });
  await opened.query('kind:tool_call is:failed');
  result['Library: open, and query failed calls'] = performance.now() - start;
  opened.close();
  rmSync(copy);
  return result;
}

export async function features() {
  const sizes = [MEDIUM, LARGE];
  const row = table('Other features, first runs', 'Measure', ...sizes.map(grouped));
  const results = [await onScreen(sizes[0]), await onScreen(sizes[1])];
  for (const name of Object.keys(results[0])) row(name, ...results.map((result) => time(result[name])));
}

async function following(screen, path) {
  const base = Number(/([\d,]+) entries/.exec(screen.lines[0])[1].replaceAll(',', ''));
  const before = cpuMs(screen);
  let written = 0;
  const start = performance.now();
  const writer = setInterval(() => {
    while (written < performance.now() - start)
      appendFileSync(path, jsonLines([call(++written, { created_at: new Date().toISOString() })]));
  }, 1);
  const keys = await keyTimes(screen, ['j', 'k'], () => written >= 3000);
  clearInterval(writer);
  const stopped = performance.now();
  const lag = (await screen.waitFor(`${grouped(base + written)} entries`)) - stopped;
  return `${Math.round(((cpuMs(screen) - before) / (stopped - start)) * 100)}% of a core, slowest key ${time(Math.max(...keys))}, caught up in ${time(Math.max(0, lag))}`;
}

export async function endurance() {
  const row = table('Over time', 'Measure', 'Result');
  const copy = `${place.cwd}/followed.jsonl`;
  copyFileSync(log(100_000), copy);
  await explorer([copy], async (screen) => {
    await screen.waitFor(LOADED);
    await delay(2000);
    const before = cpuMs(screen);
    await delay(5000);
    row('CPU while idle for 5 s', time(cpuMs(screen) - before));
    const sizes = [];
    for (let pressed = 5; pressed <= 50_000; pressed += 5) {
      await screen.press('jjjjj', () => screen.lines[1].includes(` ${grouped(pressed + 1)}/`));
      if (pressed % 10_000 === 0) sizes.push(megabytes(screen, 'VmRSS'));
    }
    row('Memory after each 10,000 of 50,000 keys', sizes.map(size).join(', '));
    row('Following 1,000 appends a second', await following(screen, copy));
  });
  const store = await Store.open({ ...place, paths: [log(10_000)] });
  const { exact, typo } = await recall(store, seeded(11), 300);
  store.close();
  row(
    'Of 300 two-word queries on 10,000 entries, found',
    `${(exact * 100).toFixed(1)}% as spelt, ${(typo * 100).toFixed(1)}% with one typo`,
  );
}
