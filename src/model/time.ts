import { asText } from '../text/json.ts';

/** The source of a pattern for a time as bd writes it: UTC, with up to nine fraction digits. */
export const CANONICAL_TIME = String.raw`\d{4}-\d\d-\d\dT[0-2]\d:[0-5]\d:[0-5]\d(?:\.\d{1,9})?Z`;

const IS_CANONICAL = new RegExp(`^${CANONICAL_TIME}$`);
export const isCanonicalTime = (text: string): boolean => IS_CANONICAL.test(text);

const ANY_TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?)? ?(?:Z|UTC|([+-]\d\d):?(\d\d)?)?$/i;

/** A moment at full precision: a `Date` keeps only the milliseconds. */
export interface Instant {
  ms: number;
  /** Nanoseconds past the millisecond. */
  nanos: number;
}

export function formatInstant({ ms, nanos }: Instant): string {
  const digits = new Date(ms).toISOString().slice(0, -1) + String(nanos).padStart(6, '0');
  return `${digits.replace(/\.?0*$/, '')}Z`;
}

/** Rewrites a time into the canonical form. One with no zone is UTC, and a number counts from 1970. */
export function canonicalTime(value: unknown): string | undefined {
  if (typeof value === 'number') {
    const ms = Math.round(value < 1e11 ? value * 1000 : value);
    return ms >= 0 && ms < 1e14 ? formatInstant({ ms, nanos: 0 }) : undefined;
  }
  if (typeof value !== 'string') return undefined;
  if (IS_CANONICAL.test(value)) return value;
  const match = ANY_TIME.exec(value.trim());
  if (!match) return undefined;
  const [, day, hour = '0', minute = '00', second = '00', fraction = '', zone = '+00', zoneMinute = '00'] =
    match;
  const digits = fraction.padEnd(9, '0');
  const clock = `${hour.padStart(2, '0')}:${minute}:${second}.${digits.slice(0, 3)}`;
  const ms = Date.parse(`${day}T${clock}${zone}:${zoneMinute}`);
  const time = Number.isNaN(ms) ? '' : formatInstant({ ms, nanos: Number(digits.slice(3, 9)) });
  return IS_CANONICAL.test(time) ? time : undefined;
}

/** Like `canonicalTime`, and also for digits that count seconds, or smaller units, from 1970. */
export function anyTime(value: unknown): string | undefined {
  const [, whole, fraction = ''] = /^(\d{9,19})(?:\.(\d+))?$/.exec(asText(value).trim()) ?? [];
  if (whole === undefined || (typeof value === 'number' && value < 1e14)) return canonicalTime(value);
  // The unit is the one that gives nine to eleven digits of seconds: a year between 1973 and 5138.
  const seconds = 9 + (whole.length % 3);
  const digits = (whole.slice(seconds) + fraction).padEnd(9, '0');
  const time = formatInstant({
    ms: Number(whole.slice(0, seconds) + digits.slice(0, 3)),
    nanos: Number(digits.slice(3, 9)),
  });
  return IS_CANONICAL.test(time) ? time : undefined;
}

let cachedDay = 0;
let cachedDayStart = NaN;

const twoDigits = (text: string, at: number): number =>
  text.charCodeAt(at) * 10 + text.charCodeAt(at + 1) - 528;

/** Reads a canonical time. This runs for every entry, so only a change of day goes through `Date`. */
export function instantOf(canonical: string): Instant {
  const year = twoDigits(canonical, 0) * 100 + twoDigits(canonical, 2);
  const day = year * 10_000 + twoDigits(canonical, 5) * 100 + twoDigits(canonical, 8);
  if (day !== cachedDay) {
    cachedDay = day;
    cachedDayStart = Date.parse(canonical.slice(0, 10));
  }
  const seconds = twoDigits(canonical, 11) * 3600 + twoDigits(canonical, 14) * 60 + twoDigits(canonical, 17);
  let fraction = 0;
  for (let at = 20, end = canonical.length - 1; at < 29; at++) {
    fraction = fraction * 10 + (at < end ? canonical.charCodeAt(at) - 48 : 0);
  }
  return { ms: cachedDayStart + seconds * 1000 + Math.floor(fraction / 1e6), nanos: fraction % 1e6 };
}

/** Milliseconds since 1970, or undefined for anything that is not a time. */
export function millisOf(value: unknown): number | undefined {
  const canonical = canonicalTime(value);
  const ms = canonical === undefined ? NaN : instantOf(canonical).ms;
  return Number.isNaN(ms) ? undefined : ms;
}

export function millisBetween(start: unknown, end: unknown): number | undefined {
  const [from, to] = [millisOf(start), millisOf(end)];
  return from === undefined || to === undefined ? undefined : Math.max(0, to - from);
}

let latest: Instant = { ms: 0, nanos: 0 };

/** The time now, counted on within a millisecond so that entries written in a burst keep their order. */
export function now(): Instant {
  const ms = Date.now();
  latest = { ms, nanos: ms === latest.ms ? latest.nanos + 1 : 0 };
  return latest;
}
