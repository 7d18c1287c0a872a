import type { Write } from './write.ts';

const WRITES_FILE =
  /\b(?:write_text|writeFile(?:Sync)?|appendFile(?:Sync)?|Bun\.write)\(|\bopen\([^\n]{0,300}['"][wa]['"]/;
const LITERAL =
  /^[ \t]*(?:#|\/\/).*|(\br)?(?:("""|'''|`)((?:\\[^]|[^\\])*?)\2|(["'])((?:\\[^]|[^\\\n])*?)\4)/gm;
const FILE_NAME = /^[\w@.~/[\]-]*\.[a-z]\w*$/i;
const BEFORE_FILE =
  /(?:\b(?:open|Path|\w*File(?:Sync)?|file|write)\(|\b(?:p|f|fn|\w*(?:path|file)\w*)\s*=)\s*$/i;
const BEFORE_OLD_TEXT = /(?:\b(?:old|before|needle|anchor|marker)\w*\s*=|\.replace(?:All)?\()\s*$/i;
const BEFORE_OTHER_TEXT =
  /\b(?:print|log|r?index|indexOf|r?find|count|split|compile|search|Error|Exit)\(\s*f?$/;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', '\n': '' };

/** What a short program in Python or JavaScript puts into the files that it names, going by its string literals. */
export function writesOfScript(script: string): Write[] {
  if (!WRITES_FILE.test(script)) return [];
  const writes: Write[] = [];
  let old: string | undefined;
  for (const { 0: whole, 1: raw, 3: long, 5: short, index } of script.matchAll(LITERAL)) {
    const written = long ?? short;
    if (written === undefined) continue;
    const text = raw ? written : written.replace(/\\([^])/g, (_, mark: string) => ESCAPES[mark] ?? mark);
    const lead = script.slice(Math.max(0, index - 40), index);
    const isFirstOfTwo =
      /\(\s*(?:\w+,\s*)?$/.test(lead) &&
      /^,\s*r?["'`]/.test(script.slice(index + whole.length, index + whole.length + 40));
    if (FILE_NAME.test(text) && BEFORE_FILE.test(lead)) writes.push({ path: text, hunks: [] });
    else if (BEFORE_OTHER_TEXT.test(lead)) continue;
    else if (BEFORE_OLD_TEXT.test(lead) || isFirstOfTwo) old = text;
    else if (old !== undefined || text.trim().includes('\n')) {
      writes.at(-1)?.hunks.push({ before: old ?? '', after: text, isFragment: true });
      old = undefined;
    }
  }
  return writes.filter(({ hunks }) => hunks.length > 0);
}
