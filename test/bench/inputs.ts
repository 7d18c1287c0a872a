import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { fixtureOf, FORMAT_IDS, writerOf } from '../formats/fixtures/fixture.ts';
import { jsonLines } from '../support/entries.ts';
import { seeded } from '../support/random.ts';
import { claudeSession } from '../support/transcripts.ts';
import { GLANCE_MS, LOADED, search } from './against-peers.ts';
import { NEWEST } from './generate.ts';
import { keyTimes, median, medianOf, megabytes, sinceStart } from './probes.ts';
import { proseWriter } from './prose.ts';
import { explorer, grouped, input, log, size, table, time, warm } from './workshop.ts';

const prose = proseWriter(seeded(2));
const numbers = (count) => Array.from({ length: count }, (_, index) => index + 1);

const WRITTEN_AT_ONCE = 100;

/** A format's fixture, with prompts of 120 characters and outputs of 2,000. */
function scaled(id, fixture, count) {
  const folder = input(`${id}-${count}`, (path) => {
    mkdirSync(path);
    const writer = writerOf(fixture, `${path}/${fixture.file}`);
    const recordsOf = (number) =>
      fixture.records(number, number === count ? NEWEST : prose(120), prose(2000));
    const all = numbers(count);
    while (all.length > 0) writer.add(all.splice(0, WRITTEN_AT_ONCE).flatMap(recordsOf));
    writer.close();
  });
  return `${folder}/${fixture.file}`;
}

/** Each format at ten times a usual size. */
async function everyFormat() {
  const named = FORMAT_IDS.map(async (id) => {
    const fixture = await fixtureOf(id);
    const count = fixture.usualCount * 10;
    return [`${id}, ${grouped(count)} ${fixture.pieces}`, () => [scaled(id, fixture, count)]];
  });
  return Promise.all(named);
}

/** Sessions of about 2 MB. As in real ones, each result is stored twice. */
function transcripts(count) {
  return input(`transcripts-${count}`, (folder) => {
    mkdirSync(folder);
    for (const file of numbers(count)) {
      const { user, say, use, result } = claudeSession({ sessionId: `session-${file}` });
      const records = numbers(400).flatMap((step) => {
        const [second, id, stdout] = [file * 10_000 + step * 10, `call-${file}-${step}`, prose(2100)];
        const call = [
          say(second + 1, prose(100)),
          use(second + 2, id, 'Bash', { command: prose(60) }),
          result(second + 3, id, stdout, { toolUseResult: { stdout } }),
        ];
        return step % 20 === 0
          ? [...call, user(second + 5, file === count && step === 400 ? NEWEST : prose(200))]
          : call;
      });
      writeFileSync(`${folder}/${file}.jsonl`, jsonLines(records));
      utimesSync(`${folder}/${file}.jsonl`, file * 10_000, file * 10_000);
    }
  });
}

const INPUTS = {
  '100,000 entries, mixed': () => [log(100_000)],
  '100,000, all CJK': () => [log(100_000, 'cjk'), '中大 时来'],
  '100,000, all `field_change`': () => [log(100_000, 'changes')],
  '100,000, times out of order': () => [log(100_000, 'shuffled')],
  '1,000 with prompts of 200 KB': () => [log(1000, 'long-prompts')],
  '1,000,000, each with its own issue': () => [log(1_000_000, 'distinct-issues')],
  'Transcripts, 1 file of 2 MB': () => [transcripts(1)],
  'Transcripts, 500 files, 1 GB': () => [transcripts(500)],
};

/** Where the explorer opens on sessions, this goes to its entries, so that every input is timed on the same list. Gives the time to the first list. */
async function listEntries(screen) {
  const first = await sinceStart(screen, new RegExp(`${NEWEST}[^]*1 good|Tab entries`));
  if (screen.screen.includes('Tab entries'))
    await screen.send('\tg').waitFor(() => !screen.screen.includes('Tab entries'));
  return first;
}

async function measure(title, cases) {
  const row = table(
    title,
    'Input',
    'First rows on screen',
    'Loaded',
    'Two words',
    'Key',
    'Slowest key in the load',
    'Peak memory',
  );
  for (const [name, make] of cases) {
    const [path, words = 'server module'] = make();
    const { first, loaded, found, key, memory } = await medianOf(/1 GB|1,000,000/.test(name) ? 1 : 3, () =>
      explorer([warm(path)], async (screen) => {
        const result = { first: await listEntries(screen), loaded: await sinceStart(screen, LOADED) };
        await delay(GLANCE_MS);
        result.key = median(await keyTimes(screen, ['j'], (count) => count >= 25));
        return { ...result, found: await search(screen, words), memory: megabytes(screen) };
      }),
    );
    const slowest = await explorer([warm(path)], async (screen) => {
      await listEntries(screen);
      await keyTimes(screen, ['j'], (count) => count > 0);
      await screen.waitFor(() => !/ 1\/\d/.test(screen.lines[1]));
      return Math.max(
        ...(await keyTimes(screen, ['j'], (count) => count > 0 && LOADED.test(screen.lines[0]))),
      );
    });
    row(name, time(first), time(loaded), time(found), time(key), time(slowest), size(memory));
  }
}

export const inputs = () => measure('Other inputs', Object.entries(INPUTS));
export const formats = async () => measure('Each format, at ten times a usual size', await everyFormat());
