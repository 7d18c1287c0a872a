const DAY_MS = 86_400_000;
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);

/** The number of the local day. */
export const dayOf = (ms: number): number =>
  Math.floor((ms - new Date(ms).getTimezoneOffset() * 60_000) / DAY_MS);

export function dayName(ms: number, now: number): string {
  // An entry with no time borrows a neighbour's, and has 0 where there is none to borrow.
  if (ms === 0) return 'No date';
  const ago = dayOf(now) - dayOf(ms);
  if (ago === 0 || ago === 1) return ago === 0 ? 'Today' : 'Yesterday';
  const date = new Date(ms);
  const year = date.getFullYear() === new Date(now).getFullYear() ? '' : ` ${date.getFullYear()}`;
  return `${WEEKDAYS[date.getDay()]} ${date.getDate()} ${MONTHS[date.getMonth()]}${year}`;
}
