import { appendFileSync, copyFileSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { appendEntry } from '../../dist/index.js';
import { GLANCE_MS, LOADED, search } from './against-peers.ts';
import { NEWEST } from './generate.ts';
import { bareNode, ccusage, duckdbFailures, duckdbSft, fzf, lnav, peersAtHand, ripgrep } from './peers.ts';
import { medianOf, megabytes, sinceStart } from './probes.ts';
import { realTranscripts } from './real-transcripts.ts';
import {
  command,
  commandAgain,
  comparison,
  explorer,
  explorerAgain,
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

const RARE_WORD = process.env.BENCH_WORD ?? 'idempotency';
const TYPO = 'tiemout config';

const timeTo = async (open, args, wanted, runs = 3) =>
  (await medianOf(runs, () => open(args, async (screen) => ({ ms: await sinceStart(screen, wanted) })))).ms;

function cacheShare(sourceBytes) {
  const folder = join(place.env.XDG_CACHE_HOME, 'auditlens');
  const bytes = readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
  return `The cache takes ${size(bytes / 2 ** 20)}, ${((bytes / sourceBytes) * 100).toFixed(1)}% of its sources.`;
}

async function transcripts(has) {
  const real = realTranscripts();
  if (!real) return console.log('\nTranscripts are skipped: BENCH_TRANSCRIPTS names no folder.');
  const { folder, grow, name, bytes } = real;
  const compare = comparison(`Transcripts (${name})`, 'Run');
  const tokens = has.ccusage && ccusage(place, 3);
  const [stats, sessions] = ['stats', 'sessions'].map((verb) => [verb, '--all-projects', '--json']);
  const small = await timeTo(explorer, [log(1000)], NEWEST);
  compare(
    'Newest sessions on screen',
    'first',
    await timeTo(explorer, ['--all-projects'], '▸'),
    '1,000 entries',
    small,
  );
  compare('`stats`', 'first', command(stats, 1), 'ccusage', tokens);
  compare('`sessions`', 'first', command(sessions, 1), 'ccusage', tokens);
  compare('`stats`', 'later, one file grown', commandAgain(stats, 3, grow), 'ccusage', tokens);
  compare('`sessions`', 'later, one file grown', commandAgain(sessions, 3, grow), 'ccusage', tokens);
  const rare = commandAgain(['list', '--all-projects', '-q', RARE_WORD]);
  compare('A rare word', 'later', rare, 'ripgrep', has.rg && ripgrep(RARE_WORD, folder, place, 5));
  console.log(`\n${cacheShare(bytes)}`);

  const row = table('Transcripts, later runs', 'Measure', 'Time');
  row(
    'All loaded on screen',
    time(await timeTo(explorerAgain, ['--all-projects'], /\d sessions(?!.*loading)/)),
  );
  for (const [verb, ...more] of [
    ['sessions', '--sort', 'tokens', '-n', '20'],
    ['stats', '--by', 'tool'],
    ['stats', '--by', 'file'],
    ['list', '-q', 'is:flagged'],
    ['list', '-n', '20', '-q', 're:time.?out\\s\\d+'],
  ])
    row(`\`${[verb, ...more].join(' ')}\``, time(commandAgain([verb, '--all-projects', ...more], 1)));
  const { BENCH_REPOSITORY: repository } = process.env;
  if (repository)
    row('`why HEAD`', time(commandAgain(['-C', repository, 'why', 'HEAD', '--all-projects', '--json'], 1)));
}

function loadOf(open, path) {
  return medianOf(3, () =>
    open([warm(path)], async (screen) => ({
      loaded: await sinceStart(screen, LOADED),
      memory: megabytes(screen),
    })),
  );
}

async function screens(has) {
  const compare = comparison('The screen', 'Entries');
  const small = log(1000);
  const { first } = has.lnav ? await medianOf(5, () => lnav(small, place)) : {};
  const { key } = await medianOf(5, () =>
    explorer([small], async (screen) => {
      await screen.waitFor(NEWEST);
      return { key: await sinceStart(screen.send('j'), / 2\/\d/) };
    }),
  );
  compare('First key answered', grouped(1000), key, "lnav's first frame", first);

  const { typo } = await medianOf(3, () =>
    explorer([log(MEDIUM)], async (screen) => {
      await screen.waitFor(LOADED);
      await delay(GLANCE_MS);
      return { typo: await search(screen, TYPO) };
    }),
  );
  const finder = has.fzf && (await fzf(log(MEDIUM), MEDIUM, place, { isExact: false, words: TYPO }));
  compare('A misspelt word, first search', grouped(MEDIUM), typo, 'fzf', finder?.search);

  const path = log(LARGE);
  const viewer = has.lnav ? await lnav(path, place) : {};
  const fresh = await loadOf(explorer, path);
  compare('Fully loaded, first run', grouped(LARGE), fresh.loaded, 'lnav', viewer.first);
  compare('Peak memory by then', grouped(LARGE), fresh.memory, 'lnav', viewer.memory, size);
  commandAgain(['list', '-n', '1', path], 1);
  compare(
    'Fully loaded, later run',
    grouped(LARGE),
    (await loadOf(explorerAgain, path)).loaded,
    'lnav',
    viewer.first,
  );
}

async function commands(has) {
  const path = log(LARGE);
  const compare = comparison(`Commands on ${grouped(LARGE)} entries`, 'Run');
  for (const [name, args, peer] of [
    [
      '`list --json` of failed calls',
      ['list', path, '--json', '-q', 'kind:tool_call is:failed'],
      duckdbFailures,
    ],
    ['`export --format sft`', ['export', path, '--format', 'sft'], duckdbSft],
  ]) {
    const theirs = has.duckdb && peer(path, place, 3);
    compare(name, 'first', command(args), 'DuckDB', theirs);
    compare(name, 'later', commandAgain(args), 'DuckDB', theirs);
  }
  const share = cacheShare(statSync(path).size);

  const copy = `${place.cwd}/labelled.jsonl`;
  copyFileSync(path, copy);
  const { id } = await appendEntry({ kind: 'note' }, { ...place, file: copy });
  const node = bareNode(place);
  await delay(GLANCE_MS);
  const show = ['show', id, '-f', copy];
  compare('`show`', 'first', command(show, 1), 'bare node', node);
  compare('`show`', 'later', commandAgain(show, 5), 'bare node', node);
  let turn = 0;
  const label = () => ['label', id, '--label', `tag-${turn++}`, '-f', copy];
  compare('`label`', 'later', commandAgain(label, 5), 'bare node', node);
  const other = () => appendFileSync(copy, `{"id":"other-${turn++}","kind":"note"}\n`);
  compare('`show`', "later, after another's append", commandAgain(show, 3, other), 'bare node', node);
  rmSync(copy);
  console.log(`\n${share}`);

  const row = table(`Commands on ${grouped(LARGE)} entries, later runs`, 'Measure', 'Time');
  for (const args of [
    ['stats'],
    ['stats', '--by', 'tool,day'],
    ['list', '-n', '20', '--sort', 'exit'],
    ['list', '-n', '20', '-q', 're:time.?out\\s\\d+'],
  ])
    row(`\`${args.join(' ')}\``, time(commandAgain([...args, path], 1)));
}

export async function targets() {
  const has = peersAtHand(['lnav', 'fzf', 'duckdb', 'rg', 'ccusage'], place);
  await screens(has);
  await commands(has);
  await transcripts(has);
}
