// `npm run bench` runs every part, and `npm run bench -- peers inputs` only those. It prints Markdown tables.
// BENCH_TRANSCRIPTS names a folder with real transcripts in `claude` and `codex`, which are copied BENCH_COPIES times.
// BENCH_WORD is a word that few of them have, and BENCH_REPOSITORY a checkout that they worked on, for `why`.
import { cpus, totalmem } from 'node:os';
import { againstPeers } from './against-peers.ts';
import { endurance, features } from './features.ts';
import { formats, inputs } from './inputs.ts';
import { targets } from './targets.ts';

const PARTS = { targets, peers: againstPeers, features, inputs, formats, endurance };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);

console.log(
  `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.versions.node}`,
);
for (const name of wanted) {
  if (!PARTS[name])
    throw new Error(`There is no part "${name}"; choose from ${Object.keys(PARTS).join(', ')}.`);
  await PARTS[name]();
}
