import type { Stats } from '../analysis/figures.ts';
import type { Group, GroupFigures, Period } from '../analysis/groups/figures.ts';
import type { Survey } from '../analysis/survey-types.ts';
import { totalOf } from '../model/tokens.ts';
import { compact } from '../text/amounts.ts';
import { counted, duration, grouped, localTime } from '../text/format.ts';
import { joined, span, type Line, type Span } from '../text/line.ts';
import { oneLine } from '../text/visible.ts';
import { barOf, rate } from './measure.ts';
import { tableLines, type Column } from './table.ts';
import { SIGNALS } from '../signals/signals.ts';

/** A group whose other figures may be still to come. */
export type GroupRow = Pick<Group, 'value' | 'count' | 'share'> &
  Partial<GroupFigures> & { previous?: { count: number } };

const BAR_CELLS = 12;

const unlessNone = (count = 0): string => (count > 0 ? grouped(count) : '');
const dayOf = (time?: string | null): string => (time ? localTime(Date.parse(time)).slice(0, 10) : '');

function change(now: number, before: number): Span {
  if (now === before) return span('=', 'dim');
  return span(before === 0 ? 'new' : `${now > before ? '+' : '-'}${rate(Math.abs(now - before) / before)}`);
}

/** A count with its rate beside it. */
function withRate(count: number, total: number, tone: 'bad' | 'warn'): Line {
  return count === 0 ? [] : [span(grouped(count), tone), span(rate(count / total).padStart(5), 'dim')];
}

/** A line of headings, and one for each group. `titleOf` gives an issue's. Bars are drawn against `largest`. */
export function groupLines(
  by: readonly string[],
  groups: readonly GroupRow[],
  width: number,
  titleOf: (value: string) => string | undefined,
  largest?: number,
): Line[] {
  const areTexts = by.includes('error') || by.includes('reason');
  const figure = (
    heading: string,
    spare: number | undefined,
    cell: Column<GroupRow>['cell'],
  ): Column<GroupRow> => ({ heading, spare, cell, isRight: true });
  const name: Column<GroupRow> = {
    heading: by.map((field) => field[0]!.toUpperCase() + field.slice(1)).join(' · '),
    isText: true,
    least: areTexts || by.includes('issue') ? 50 : undefined,
    cell: ({ value }) =>
      joined(
        [value]
          .flat()
          .map((one, at) =>
            joined(
              [
                span(oneLine(String(one))),
                by[at] === 'issue' && span(oneLine(titleOf(String(one)) ?? ''), 'dim'),
              ],
              span(' '),
            ),
          ),
        span(' · ', 'dim'),
      ),
  };
  const counts: Column<GroupRow>[] = [
    figure('Count', undefined, ({ count }) => span(grouped(count), 'bold')),
    figure('Share', areTexts ? 1.5 : 5, ({ share }) => span(rate(share), 'dim')),
    {
      heading: '',
      spare: 10.5,
      cell: ({ count }) => span(largest ? barOf(count / largest, BAR_CELLS) : '', 'name'),
    },
    figure('Before', undefined, ({ previous }) => span(previous ? grouped(previous.count) : '')),
    figure('Change', 1, ({ count, previous }) => (previous ? change(count, previous.count) : [])),
  ];
  const others = [
    figure('Failed', 2, ({ failed = 0, count }) =>
      by.includes('error') ? [] : withRate(failed, count, 'bad'),
    ),
    ...(by.includes('error') ? [] : [...SIGNALS.keys()]).map((signal, rank) =>
      figure(signal, (areTexts ? 6 : 3) + rank / SIGNALS.size, ({ signals, count }) =>
        withRate(signals?.[signal] ?? 0, count, 'warn'),
      ),
    ),
    figure('Good', 8, ({ verdicts }) => span(unlessNone(verdicts?.good), 'good')),
    figure('Bad', 7, ({ verdicts }) => span(unlessNone(verdicts?.bad), 'bad')),
    figure('Disputed', 9, ({ verdicts }) => span(unlessNone(verdicts?.disputed), 'warn')),
    figure('Latency', 10, ({ latency_ms: latency }) =>
      span(latency && !areTexts ? duration(latency.p50) : ''),
    ),
    figure('To close', 10, ({ time_to_close_ms: took }) => span(took && !areTexts ? duration(took.p50) : '')),
    figure('Tokens', 6, ({ tokens }) => span(compact(tokens && totalOf(tokens)))),
    figure('First', areTexts ? 4 : 12, ({ first_seen }) => span(dayOf(first_seen), 'dim')),
    figure('Last', areTexts ? 2 : 11, ({ last_seen }) => span(dayOf(last_seen), 'dim')),
  ].filter(({ heading }) => !by.includes('day') || (heading !== 'First' && heading !== 'Last'));
  return tableLines(areTexts ? [...counts, ...others, name] : [name, ...counts, ...others], groups, width);
}

function periodName({ since, until }: Period): string {
  const [start, end] = [since, until].map((time) => localTime(Date.parse(time))) as [string, string];
  const length = start.endsWith('00:00:00') && end.endsWith('23:59:59') ? 10 : 16;
  return `${start.slice(0, length)} to ${end.slice(0, length)}`;
}

/** The headline figures of two periods, side by side. */
export function comparisonLines(now: Stats, before: Stats, width: number): Line[] {
  type Measure = [name: string, of: (stats: Stats) => number | undefined, text?: (value: number) => string];
  const measures: Measure[] = [
    ['entries', ({ entries }) => entries],
    ['sessions', ({ sessions }) => sessions],
    ['failed', ({ failed }) => failed],
    ['failure rate', ({ failed, entries }) => failed / (entries || 1), rate],
    ['closes', ({ closes }) => closes.total],
    ['time to close, p50', ({ time_to_close_ms: took }) => took?.p50, duration],
    ['latency, p50', ({ latency_ms: latency }) => latency?.p50, duration],
    ['tokens', ({ tokens }) => totalOf(tokens), compact],
    ...(['good', 'bad', 'disputed'] as const).map((name): Measure => [
      name,
      ({ verdicts }) => verdicts[name],
    ]),
    ...Object.keys({ ...now.signals, ...before.signals }).map((name): Measure => [
      `⚑ ${name}`,
      ({ signals }) => signals[name] ?? 0,
    ]),
  ];
  const shown =
    (stats: Stats) =>
    ([, of, text = grouped]: Measure): Span =>
      span(of(stats) === undefined ? '' : text(of(stats)!));
  return tableLines<Measure>(
    [
      { heading: '', isText: true, cell: ([name]) => span(name) },
      { heading: 'Now', isRight: true, cell: shown(now) },
      { heading: 'Before', isRight: true, cell: shown(before) },
      {
        heading: 'Change',
        isRight: true,
        cell: ([, of]) =>
          of(now) === undefined || of(before) === undefined ? [] : change(of(now)!, of(before)!),
      },
    ],
    measures.filter(([name, of]) => name === 'entries' || of(now) || of(before)),
    width,
  );
}

export const periodsLine = (now: Period, before: Period): Line => [
  span(periodName(now), 'bold'),
  span(`, beside ${periodName(before)}`, 'dim'),
];

export const ungroupedRemark = (count: number, by: readonly string[]): string =>
  count > 0 ? `${counted(count, 'row has', 'rows have')} no ${by.join(' or no ')}` : '';

/** What a table leaves out. */
export function leftOutLines({
  by = [],
  groups = [],
  group_count: total = 0,
  ungrouped = 0,
}: Survey): Line[] {
  const remarks = [
    total > groups.length && `and ${counted(total - groups.length, 'more group')}`,
    ungroupedRemark(ungrouped, by),
  ];
  return remarks.flatMap((remark) => (remark ? [[span(remark, 'dim')]] : []));
}
