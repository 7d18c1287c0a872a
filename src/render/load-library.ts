import { createRequire } from 'node:module';

/** Loads a library when it is first needed, without waiting. The build points this at the files in `dist/apart`. */
export const loadLibrary: (name: string) => unknown = createRequire(import.meta.url);
