// V8 checks little of a code cache. It accepts one from another patch release of Node, or with
// damaged contents, and then crashes. So a cache starts with a seal, and is used only if that fits.
const { readFileSync, statSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { Script } = require('node:vm');
const { crc32 } = require('node:zlib');

const SEAL_BYTES = 8;

/** Covers this build of Node, the source and the cache itself. */
function sealOf(source, cache) {
  const { versions, config, platform, arch, execPath } = process;
  const node = JSON.stringify([versions, config, platform, arch, statSync(execPath).size]);
  return Buffer.from(Uint32Array.of(crc32(source, crc32(node)), crc32(cache)).buffer);
}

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

const loaded = [];

/** The function that a bundle in `dist` is wrapped in. The build makes sure that it is ASCII. */
function loadBundle(dist, name, cacheName = name) {
  const [filename, cachePath] = [join(dist, `${name}.js`), join(dist, `${cacheName}.cache`)];
  const source = readFileSync(filename);
  const script = new Script(source.toString('latin1'), {
    filename,
    cachedData: readCodeCache(cachePath, source),
  });
  loaded.push({ script, source, cachePath });
  return script.runInThisContext();
}

/** Of the functions that have run so far. */
exports.writeCodeCaches = () => {
  for (const { script, source, cachePath } of loaded) {
    const cache = script.createCachedData();
    writeFileSync(cachePath, Buffer.concat([sealOf(source, cache), cache]));
  }
};

exports.loadInk = (dist) => loadBundle(dist, 'ink-screen')(require, pathToFileURL(`${dist}/`).href);

/** A script's start does not pay for the screen's functions. */
exports.loadProgram = (dist, isOnTerminal = process.stdout.isTTY) => {
  const program = loadBundle(dist, 'cli', isOnTerminal ? 'cli-on-terminal' : 'cli');
  return () => program(require, dist, () => exports.loadInk(dist));
};
