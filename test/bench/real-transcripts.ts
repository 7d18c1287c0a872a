import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { digest } from '../../src/model/hash.ts';
import { input, place } from './workshop.ts';

const { BENCH_TRANSCRIPTS: source, BENCH_COPIES: copies = '1' } = process.env;
const HOMES = { claude: 'CLAUDE_CONFIG_DIR', codex: 'CODEX_HOME' };
/** The first characters of a UUID, or of a message's, a request's or a call's id. */
const ID_START =
  /\b[\da-f]{2}(?=[\da-f]{6}(?:-[\da-f]{4}){3}-[\da-f]{12})|(?<="(?:toolu|msg|req|call)_)\w\w/g;

const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());

function copyAll(to) {
  for (const agent of Object.keys(HOMES)) {
    for (const name of filesUnder(join(source, agent))) {
      const path = join(source, agent, name);
      const [text, { mtime }] = [readFileSync(path, 'latin1'), statSync(path)];
      for (let copy = 0; copy < Number(copies); copy++) {
        const renamed = (ids) => ids.replace(ID_START, (start) => shifted(start, copy));
        const own = renamed(name) === name && copy > 0 ? name.replace('.', `-${copy}.`) : renamed(name);
        mkdirSync(dirname(join(to, agent, own)), { recursive: true });
        writeFileSync(join(to, agent, own), renamed(text), 'latin1');
        utimesSync(join(to, agent, own), mtime, mtime);
      }
    }
  }
}

const shifted = (start, by) =>
  by === 0 ? start : (((parseInt(start, 16) || 0) + by) % 256).toString(16).padStart(2, '0');

/** A copy of the `claude` and `codex` folders in `BENCH_TRANSCRIPTS`, `BENCH_COPIES` times under new ids. */
export function realTranscripts() {
  if (!source) return undefined;
  const folder = input(`real-${digest(resolve(source))}-${copies}`, copyAll);
  for (const [agent, variable] of Object.entries(HOMES)) place.env[variable] = join(folder, agent);
  const files = filesUnder(folder).map((name) => ({
    path: join(folder, name),
    size: statSync(join(folder, name)).size,
  }));
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  // The file that grows is a session of Claude Code's, as large as the average file.
  const { path } = files
    .filter((file) => file.path.includes('/claude/') && file.size >= bytes / files.length)
    .toSorted((left, right) => left.size - right.size)[0];
  const grow = () => appendFileSync(path, '{"type":"progress"}\n');
  return {
    folder,
    grow,
    bytes,
    name: `${files.length.toLocaleString('en')} files, ${Math.round(bytes / 1e6)} MB`,
  };
}
