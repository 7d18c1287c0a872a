import { localTime } from '../text/format.ts';

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const ABSOLUTE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/i;

function localDay(date: Date, daysLater: number): number {
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysLater).getTime();
}

/** The first millisecond that `since:` includes, or the last that `until:` does. Undefined if the text is no time. */
export function parseTimeBound(text: string, bound: 'since' | 'until', now: number): number | undefined {
  const wholeDay = (date: Date, days: number): number =>
    bound === 'since' ? localDay(date, days) : localDay(date, days + 1) - 1;
  const relative = /^(\d+(?:\.\d+)?)([smhdw])$/i.exec(text);
  if (relative) return now - Number(relative[1]) * UNIT_MS[relative[2]!.toLowerCase()]!;
  const daysAgo = ['today', 'yesterday'].indexOf(text.toLowerCase());
  if (daysAgo >= 0) return wholeDay(new Date(now), -daysAgo);

  const [, day, clock, zone = ''] = ABSOLUTE.exec(text) ?? [];
  if (!day || !new Date(day).toJSON()?.startsWith(day)) return undefined;
  const date = new Date(`${day}T${clock ?? '00:00'}${zone.toUpperCase()}`);
  if (Number.isNaN(date.getTime())) return undefined;
  return clock ? date.getTime() : wholeDay(date, 0);
}

/** The shortest term for exactly this time. A local time will not do in the hour that comes twice a year. */
function timeTerm(bound: 'since' | 'until', ms: number): string {
  const local = localTime(ms).replace(' ', 'T');
  const spellings = [local.slice(0, 10), local.slice(0, 16), `${local}.999`, new Date(ms).toISOString()];
  const exact = spellings.find((text) => parseTimeBound(text, bound, 0) === ms);
  return exact ? `${bound}:${exact}` : '';
}

/** The terms for the time from `start` up to, but without, `end`. */
export const periodTerms = (start: number, end: number): string =>
  `${timeTerm('since', start)} ${timeTerm('until', end - 1)}`.trim();
