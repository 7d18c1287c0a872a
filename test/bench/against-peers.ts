import { copyFileSync, rmSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { NEWEST } from './generate.ts';
import { bareNode, fzf, jqFailures, lnav, peersAtHand } from './peers.ts';
import { keyTimes, median, medianOf, megabytes, sinceStart, timeKeys } from './probes.ts';
import { command, comparison, explorer, grouped, LARGE, log, MEDIUM, place, size, warm } from './workshop.ts';

/** A person takes longer than this to start typing. */
export const GLANCE_MS = 400;
export const LOADED = /\d entries(?!.*loading)/;

/** Two common words, which 30% of the rows hold; a rare pair; and a typo. */
const SEARCHES = { common: 'server module', rare: 'newestentry done', typo: 'tiemout config' };

export const search = (screen, words) => timeKeys(screen, `/${words}\r`, /\d match/);

function ours(path, first) {
  return explorer([warm(path)], async (screen) => {
    const result = { first: await sinceStart(screen, NEWEST), loaded: await sinceStart(screen, LOADED) };
    await delay(GLANCE_MS);
    result.search = await search(screen, SEARCHES[first]);
    result.memory = megabytes(screen);
    await screen.press('\x1b', 'to search');
    result.key = median(await keyTimes(screen, ['j'], (count) => count >= 40));
    return result;
  });
}

export async function againstPeers() {
  const versions = peersAtHand(['lnav', 'fzf', 'jq'], place);
  const row = comparison('Beside the peers, first runs', 'Entries');
  const compare = (measure, count, ...figures) => row(measure, grouped(count), ...figures);
  const ifInstalled = (peer, runs, measure) => (versions[peer] ? medianOf(runs, measure) : {});

  for (const count of [1000, MEDIUM, LARGE]) {
    const path = log(count);
    const runs = count < LARGE ? 3 : 1;
    const own = {};
    for (const name of Object.keys(SEARCHES)) own[name] = await medianOf(3, () => ours(path, name));
    const viewer = await ifInstalled('lnav', runs, () => lnav(warm(path), place));
    const finder = {};
    for (const [name, words] of Object.entries(SEARCHES)) {
      finder[name] = await ifInstalled('fzf', runs, () =>
        fzf(warm(path), count, place, { isExact: name !== 'typo', words }),
      );
    }
    const fzfFirst = versions.fzf && Math.min(...Object.values(finder).map(({ first }) => first));
    compare('Newest entry on screen', count, own.common.first, 'fzf --tac', fzfFirst);
    compare('Key to frame', count, own.common.key, 'lnav', viewer.key);
    if (count === 1000) continue;
    compare('Two rare words', count, own.rare.search, 'fzf --exact', finder.rare.search);
    compare('Two common words', count, own.common.search, 'fzf --exact', finder.common.search);
    compare('Two words, one misspelt', count, own.typo.search, 'fzf', finder.typo.search);
    compare('Fully loaded', count, own.common.loaded, 'lnav', viewer.first);
    compare('Peak memory after a search', count, own.common.memory, 'lnav', viewer.memory, size);
  }

  const [count, path] = [LARGE, log(LARGE)];
  const failures = command(['list', path, '--json', '-q', 'kind:tool_call is:failed']);
  compare(
    '`list --json` of failed calls',
    count,
    failures,
    'jq',
    versions.jq && jqFailures(warm(path), place, 1),
  );
  record(compare, path, count);
}

function record(compare, path, count) {
  const copy = `${place.cwd}/record.jsonl`;
  copyFileSync(path, copy);
  const own = command(['record', '-f', copy, '--kind', 'llm_call', '--prompt', 'p'], 21);
  compare('`record`', count, own, 'bare node', bareNode(place));
  rmSync(copy);
}
