import GRAMMARS from './languages.json' with { type: 'json' };

/** These two are coloured a line at a time, with no grammar to load. */
const OWN = { json: 'jsonl jsonc json5 ndjson ipynb', diff: 'patch' };

export type Grammar = keyof typeof GRAMMARS;
export type Language = Grammar | keyof typeof OWN;

let languages: Map<string, Language> | undefined;

/** The language that a fence's name or an extension stands for. */
export function languageNamed(name: string): Language | undefined {
  languages ??= new Map(
    Object.entries({ ...GRAMMARS, ...OWN }).flatMap(([language, others]) =>
      [language, ...others.split(' ').filter(Boolean)].map((alias) => [alias, language as Language]),
    ),
  );
  return languages.get(name.toLowerCase());
}

/** By its extension, or by its name if it has none, as `Makefile` does. */
export const languageOfFile = (path: string): Language | undefined =>
  languageNamed(
    path
      .slice(-40)
      .split(/[./\\]/)
      .at(-1)!,
  );
