// `npm run bench` runs every part, and `npm run bench -- peers inputs` only those. It prints Markdown tables.
import { cpus, totalmem } from 'node:os';
import { againstPeers } from './against-peers.ts';
import { endurance, features } from './features.ts';
import { formats, inputs } from './inputs.ts';

const PARTS = { peers: againstPeers, features, inputs, formats, endurance };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);

console.log(
  `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.versions.node}`,
);
for (const name of wanted) {
  if (!PARTS[name])
    throw new Error(`There is no part "${name}"; choose from ${Object.keys(PARTS).join(', ')}.`);
  await PARTS[name]();
}
