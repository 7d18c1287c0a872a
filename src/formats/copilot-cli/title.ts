import { parseEmbedded } from '../../io/json/parse-record.ts';
import { asText } from '../../text/json.ts';

/** Earlier releases call it the summary. A long one goes on in indented lines. */
const TITLE = ['name', 'summary'].map((key) => new RegExp(String.raw`^${key}:(.*(?:\r?\n(?: .*)?)*)`, 'm'));

/** The title in a `workspace.yaml`, on one line. Steps are read synchronously, and the YAML library loads too slowly for all. */
export function titleIn(yaml: string): string {
  const written = TITLE.map((pattern) => pattern.exec(yaml)?.[1]).find(Boolean) ?? '';
  const text = written.replace(/\s+/g, ' ').trim();
  if (text.startsWith('"')) return asText(parseEmbedded(text));
  if (text.startsWith("'")) return text.slice(1, -1).replaceAll("''", "'");
  return text.replace(/^(?:[|>][-+\d]* |null$)/, '');
}
