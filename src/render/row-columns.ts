import { span, truncate, lineText, lineWidth, type Line, type Tone } from '../text/line.ts';
import { cellWidth, fitCells } from '../text/width.ts';
import type { Card } from './card.ts';

const MOST_IDS_COMPARED = 200;
/** A name that is cut shorter than this says nothing. */
const LEAST_NAME = 3;

/** The project's name that most issue ids start with, such as `shop-`. */
export function issuePrefix(ids: readonly string[]): string {
  const compared = ids.slice(0, MOST_IDS_COMPARED).filter(Boolean);
  // bd ends an id with a hash or a number, so that all before one is the prefix, however many words it has.
  const prefixOf = (id: string): string =>
    /^.*-(?=[a-z]*\d[a-z\d]*(?:\.\d+)*$)/.exec(id)?.[0] ?? id.slice(0, id.indexOf('-') + 1);
  const shares = [...new Set(compared.map(prefixOf))].map(
    (prefix) => [prefix, compared.filter((id) => id.startsWith(prefix)).length] as const,
  );
  return (
    shares
      .filter(([prefix, count]) => prefix !== '' && count * 2 > compared.length)
      .toSorted(([left, many], [right, more]) => more - many || right.length - left.length)[0]?.[0] ?? ''
  );
}

/** What a row is about: its issue, less a prefix. */
export function subjectOf({ step, description }: Card, prefix = ''): string {
  const issue = step.issues?.[0];
  return issue ? issue.slice(issue.startsWith(prefix) ? prefix.length : 0) : (description.subject ?? '');
}

/** Ids and names differ at either end, so a long one loses its middle. */
export function shortened(name: string, room: number, tone: Tone = 'name'): Line {
  const most = Math.floor(room / 3);
  if (most === 0 || fitCells(name, room).length === name.length) return truncate([span(name, tone)], room);
  const last = Array.from(name.slice(-2 * most)).slice(-most);
  while (cellWidth(last.join('')) > most) last.shift();
  const end = last.join('');
  const start = name.slice(0, fitCells(name, room - cellWidth(end) - 1).length);
  return [span(`${start}…${end}`, tone)];
}

/** A lead loses a figure whole, since half a number misleads, and then the end of its name before its outcome. */
export function squeezed(lead: Line, room: number): Line {
  const figure = lead.findIndex(
    ({ tone, text }, at) => at > 0 && tone === 'dim' && /^ ?\d[\d.,]* /.test(text),
  );
  if (figure > 0 && lineWidth(lead) > room) {
    const kept = lead.slice(0, figure + 1);
    if (lineWidth(kept) + 1 < room) return truncate(lead, room);
    if (lineWidth(kept) <= room) return kept;
    return squeezed(lead.slice(0, lead[figure - 1]!.text === ' ' ? figure - 1 : figure), room);
  }
  const [name, ...rest] = lead;
  const left = room - lineWidth(rest);
  return name && left >= LEAST_NAME ? [...truncate([name], left), ...rest] : truncate(lead, room);
}

/** A change without its old value. */
export function briefLead({ step: { body }, description: { lead } }: Card): Line {
  if (body.type !== 'change') return lead;
  const name = body.field === 'status' ? [] : [span(body.field, 'dim'), span(' ')];
  return [...name, span('→ ', 'dim'), ...lead.slice(-1)];
}

export const widestOf = <Item>(items: readonly Item[], text: (item: Item) => string | Line): number =>
  items.reduce((most, item) => {
    const shown = text(item);
    return Math.max(most, cellWidth((typeof shown === 'string' ? shown : lineText(shown)).slice(0, 80)));
  }, 0);
