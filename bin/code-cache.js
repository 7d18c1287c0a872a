// V8 checks little of a code cache. It accepts one from another patch release of Node, or with
// damaged contents, and then crashes. So a cache starts with a seal, and is used only if that fits.
const { createHash } = require('node:crypto');
const { readFileSync, statSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { Script } = require('node:vm');

const SEAL_BYTES = 20;

/** Covers this build of Node, the source and the cache itself. */
function sealOf(source, cache) {
  const { versions, config, platform, arch, execPath } = process;
  const node = JSON.stringify([versions, config, platform, arch, statSync(execPath).size]);
  return createHash('sha1').update(node).update(source).update(cache).digest();
}

exports.writeCodeCache = (path, source, cache) =>
  writeFileSync(path, Buffer.concat([sealOf(source, cache), cache]));

/** Undefined unless this very build of Node made it, from this source. */
function readCodeCache(path, source) {
  try {
    const sealed = readFileSync(path);
    const cache = sealed.subarray(SEAL_BYTES);
    return sealOf(source, cache).equals(sealed.subarray(0, SEAL_BYTES)) ? cache : undefined;
  } catch {
    // Without it the source is compiled, which only takes longer.
    return undefined;
  }
}

/** The function that a bundle in `dist` is wrapped in. */
function loadBundle(dist, name) {
  const filename = join(dist, `${name}.js`);
  const source = readFileSync(filename);
  const cachedData = readCodeCache(join(dist, `${name}.cache`), source);
  return new Script(source.toString(), { filename, cachedData }).runInThisContext();
}

exports.loadInk = (dist) => loadBundle(dist, 'ink-screen')(require, pathToFileURL(`${dist}/`).href);
exports.runProgram = (dist) => loadBundle(dist, 'cli')(require, dist, () => exports.loadInk(dist));
