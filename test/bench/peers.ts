import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NEWEST } from './generate.ts';
import {
  keyTimes,
  median,
  megabytes,
  onTerminal,
  PATIENCE_MS,
  sinceStart,
  timeCommand,
  timeKeys,
} from './probes.ts';

function versionOf(peer) {
  const { stdout } = spawnSync(peer, [peer === 'lnav' ? '-V' : '--version'], { encoding: 'utf8' });
  return stdout ? (/\d+\.\d+(\.\d+)?/.exec(stdout)?.[0] ?? stdout.trim().split(' ').at(-1)) : undefined;
}

/** Teaches lnav the log's time and which fields to print. */
function installLnavFormat(home) {
  const folder = join(home, '.lnav', 'formats', 'beads');
  const field = (name) => [{ field: name, 'default-value': '' }, ' '];
  const beads = {
    json: true,
    'hide-extra': true,
    'timestamp-field': 'created_at',
    'body-field': 'prompt',
    'line-format': ['__timestamp__', 'kind', 'issue_id', 'prompt'].flatMap(field),
    value: Object.fromEntries(['kind', 'issue_id', 'prompt'].map((name) => [name, { kind: 'string' }])),
  };
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'format.json'),
    JSON.stringify({ $schema: 'https://lnav.org/schemas/format-v1.schema.json', beads }),
  );
}

/** Prints the versions of some peers, and gives those that are on the `PATH`. */
export function peersAtHand(names, { env }) {
  const versions = Object.fromEntries(names.map((peer) => [peer, versionOf(peer)]));
  console.log(names.map((peer) => `${peer} ${versions[peer] ?? 'skipped: not installed'}`).join(', '));
  installLnavFormat(env.HOME);
  return versions;
}

export function bareNode(place) {
  writeFileSync(join(place.cwd, 'empty.js'), '');
  return timeCommand(process.execPath, ['empty.js'], place, 21);
}

/** The sessions of every agent, as `--all-projects` opens. */
export const ccusage = (place, runs) =>
  timeCommand('ccusage', ['session', '--offline', '--json'], place, runs);

export const ripgrep = (word, folder, place, runs) =>
  timeCommand('rg', ['-i', '-c', word, folder], place, runs);

/** lnav shows the newest entry only once it has indexed the file, so that moment is its full load too. */
export function lnav(log, place) {
  return onTerminal('lnav', [log], place, async (terminal) => {
    const first = await sinceStart(terminal, NEWEST);
    const key = median(await keyTimes(terminal, ['k'], (count) => count >= 60));
    return { first, key, memory: megabytes(terminal) };
  });
}

/** Its counter has stopped once the spinner and the percentage have gone. */
const settledAt = (count) => new RegExp(`^ +${count}/\\d+ +[─-]`, 'm');

export function fzf(log, count, place, { isExact, words }) {
  const flags = ['--tac', ...(isExact ? ['--exact'] : [])];
  // The marker is printed by fzf's own event for a finished search of the whole query.
  const done = `result:transform-header:[ "$FZF_QUERY" = "${words}" ] && echo SEARCHED`;
  return onTerminal(
    'sh',
    ['-c', `exec fzf ${flags.join(' ')} --bind "$1" < "$0"`, log, done],
    place,
    async (terminal) => {
      const first = await sinceStart(terminal, NEWEST);
      await terminal.waitFor(settledAt(count), PATIENCE_MS);
      return { first, search: await timeKeys(terminal, `\x1b[200~${words}\x1b[201~`, 'SEARCHED') };
    },
  );
}

const FAILED = "kind = 'tool_call' AND (exit_code <> 0 OR error IS NOT NULL)";
const duckdb = (select, place, runs) =>
  timeCommand('duckdb', ['-c', `COPY (${select}) TO '/dev/stdout' (FORMAT json)`], place, runs);

export const jqFailures = (log, place, runs) =>
  timeCommand(
    'jq',
    ['-c', 'select(.kind == "tool_call" and ((.exit_code // 0) != 0 or .error))', log],
    place,
    runs,
  );

export const duckdbFailures = (log, place, runs) =>
  duckdb(`SELECT * FROM read_json('${log}') WHERE ${FAILED}`, place, runs);

export function duckdbSft(log, place, runs) {
  const messages =
    "[{role: 'user', content: e.prompt}, {role: 'assistant', content: e.response}] AS messages";
  const join = `read_json('${log}') e JOIN read_json('${log}') l ON l.parent_id = e.id`;
  return duckdb(
    `SELECT ${messages} FROM ${join} WHERE l.label = 'good' AND e.prompt IS NOT NULL`,
    place,
    runs,
  );
}
