// Bundles src/ into dist/, with the library's declarations and the notices of all that is bundled.
// With --readable the names are kept, for a profiler.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { inkParts } from './ink-parts.mjs';

const require = createRequire(import.meta.url);
process.chdir(join(import.meta.dirname, '..'));

/** These take 10 to 20 ms to set up, and most runs never call them. */
const loadedOnFirstCall = {
  name: 'loaded-on-first-call',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(?:string-width|wrap-ansi|cli-truncate)$/ }, ({ path, namespace, resolveDir }) =>
      namespace === 'lazy' ? undefined : { path, namespace: 'lazy', pluginData: resolveDir },
    );
    onLoad({ filter: /./, namespace: 'lazy' }, ({ path, pluginData }) => ({
      contents: `export default (...args) => require('${path}').default(...args)`,
      resolveDir: pluginData,
    }));
  },
};

/** Commander needs it only for subcommands that are programs of their own, and we have none. */
const commanderWithoutChildren = {
  name: 'commander-without-children',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      /node_modules[\\/]commander[\\/]/.test(importer) ? { path, namespace: 'unused' } : undefined,
    );
    onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: '' }));
  },
};

/** Large, and needed late or seldom: each is a file of its own, so that a start does not have to parse it. */
const apart = {
  name: 'apart',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(?:yaml|fuse\.js)$/ }, ({ path }) => ({
      path: `../dist/apart/${path}.cjs`,
      external: true,
    }));
    onLoad({ filter: /mount\.tsx$/ }, () => ({
      contents: 'export const mount = async (...args) => (await loadInk()).mount(...args)',
    }));
  },
};

/** Node's own modules come from `require`, and not from `import`. */
const requiredBuiltins = {
  name: 'required-builtins',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === 'require-call' ? undefined : { path, namespace: 'builtin' },
    );
    onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `module.exports = require('${path}')`,
    }));
  },
};

/** What sets text: Markdown, and syntax colours a language at a time. Each is loaded by the first text that needs it. */
const textLibraries = [
  'marked',
  'highlight.js/lib/core',
  ...Object.keys(require('../src/render/syntax/languages.json')).map(
    (name) => `highlight.js/lib/languages/${name}`,
  ),
];
const loadedFromDist = {
  name: 'loaded-from-dist',
  setup({ onLoad }) {
    onLoad({ filter: /load-library\.ts$/ }, () => ({
      contents: `export function loadLibrary(name) {
        const path = '../dist/apart/' + name + '.cjs';
        return require(path);
      }`,
    }));
  },
};

const shared = {
  bundle: true,
  platform: 'node',
  target: 'node20.20',
  minify: !process.argv.includes('--readable'),
  metafile: true,
  external: ['libsql'],
  legalComments: 'none',
  // Without it React keeps debugging records until the process dies.
  define: { 'process.env.NODE_ENV': '"production"' },
};
const asScript = { ...shared, define: { ...shared.define, 'import.meta.dirname': '__dirname' } };
const asModule = {
  ...shared,
  format: 'esm',
  banner: {
    js: "import{createRequire as requireFrom}from'node:module';const require=requireFrom(import.meta.url);",
  },
};

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all([
  build({
    ...asScript,
    entryPoints: ['src/main.ts'],
    outfile: 'dist/cli.js',
    banner: { js: '(function(require,__dirname,loadInk){"use strict";' },
    footer: { js: '})' },
    supported: { 'dynamic-import': false },
    plugins: [apart, commanderWithoutChildren, loadedFromDist, loadedOnFirstCall],
  }),
  build({
    ...asScript,
    entryPoints: Object.fromEntries(
      ['yaml', 'fuse.js', ...textLibraries].map((name) => [name, require.resolve(name)]),
    ),
    outdir: 'dist/apart',
    outExtension: { '.js': '.cjs' },
  }),
  build({
    ...asScript,
    entryPoints: ['src/worker.ts'],
    outfile: 'dist/worker.cjs',
    plugins: [loadedFromDist, loadedOnFirstCall],
  }),
  // Ink needs top-level await, which only a module has, and only a script can be cached. So it is built as a
  // module with no imports or exports, and made the body of an async function.
  build({
    ...shared,
    stdin: {
      contents: "import { mount } from './src/ui/terminal/mount.tsx'; exported.mount = mount;",
      resolveDir: '.',
    },
    format: 'esm',
    outfile: 'dist/ink-screen.js',
    banner: { js: '(async function(require,moduleUrl){"use strict";const exported={};' },
    footer: { js: 'return exported})' },
    define: {
      ...shared.define,
      'import.meta.url': 'moduleUrl',
      'import.meta.resolve': 'undefined',
      // Yoga would load all of Node's HTTP client to decode its own inlined code, if it found a `fetch`.
      fetch: 'undefined',
    },
    plugins: [inkParts, loadedFromDist, loadedOnFirstCall, requiredBuiltins],
  }),
  build({
    ...asModule,
    entryPoints: ['src/index.ts'],
    outdir: 'dist',
    minify: false,
    plugins: [loadedFromDist, loadedOnFirstCall],
  }),
]);

// esbuild leaves patterns and raw templates as they are, and one letter beyond ASCII makes a whole file slow to read.
for (const path of ['dist/cli.js', 'dist/ink-screen.js']) {
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(path, readFileSync(path, 'utf8').replace(/[^\0-\x7f]/g, escaped));
}

for (const place of ['script', 'terminal']) {
  const stage = mkdtempSync(join(tmpdir(), 'auditlens-build-'));
  execFileSync(process.execPath, [resolve('bin/rehearse.js'), place], {
    cwd: stage,
    env: { HOME: stage, TMPDIR: stage, USER: 'build', TERM: 'xterm-256color', LANG: 'C.UTF-8' },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  rmSync(stage, { recursive: true });
}

const bundled = results.flatMap(({ metafile }) =>
  Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs)),
);
const packages = new Set(bundled.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
const notices = [...packages].toSorted().map((folder) => {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((candidate) => /^licen[cs]e/i.test(candidate));
  const text = file
    ? readFileSync(join(folder, file), 'utf8').trim()
    : `Copyright (c) ${author?.name ?? author}`;
  return `${name} ${version} (${license})\n\n${text}\n`;
});
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices.join(`\n${'-'.repeat(80)}\n\n`));

execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json'], {
  stdio: 'inherit',
});

// Only the declarations that the library's own reach are shipped.
const reached = new Set([resolve('dist/types/index.d.ts')]);
for (const path of reached) {
  for (const [, name] of readFileSync(path, 'utf8').matchAll(/from '(\..*)\.ts'/g))
    reached.add(resolve(path, '..', `${name}.d.ts`));
}
for (const name of readdirSync('dist/types', { recursive: true })) {
  if (name.endsWith('.d.ts') && !reached.has(resolve('dist/types', name))) rmSync(join('dist/types', name));
}
