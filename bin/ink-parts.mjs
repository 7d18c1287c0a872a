import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const INK_PARTS = join(import.meta.dirname, '../src/ui/terminal/ink-parts');
const isInInk = (importer) => /node_modules[\\/](?:ink|widest-line)[\\/]/.test(importer);

/** An esbuild plugin: puts our compositor and width function in place of Ink's, and leaves out its developer tools. */
export const inkParts = {
  name: 'ink-parts',
  setup({ onResolve, onLoad }) {
    for (const part of readdirSync(INK_PARTS)) {
      const filter = new RegExp(`(?:^|/)${part.replace('.ts', '')}(?:\\.js)?$`);
      onResolve({ filter }, ({ importer }) =>
        isInInk(importer) ? { path: join(INK_PARTS, part) } : undefined,
      );
    }
    onLoad({ filter: /ink[\\/]build[\\/](?:devtools|is-devtools-reachable)\.js$/ }, () => ({
      contents: 'export default () => false',
    }));
  },
};
