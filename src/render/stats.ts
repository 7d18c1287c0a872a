import { termFor } from '../query/terms.ts';
import { periodTerms } from '../query/time-bound.ts';
import type { FailureRate, Stats } from '../analysis/figures.ts';
import { bar, counted, duration, grouped, localTime, percent } from '../text/format.ts';
import { fit, gap, span, truncate, type Line, type Tone } from '../text/line.ts';
import type { Measure, Section } from './measure.ts';
import { agreementSections } from './review.ts';
import { totalOf, type Tokens } from '../model/tokens.ts';
import { compact } from '../text/amounts.ts';
import { tableLines, type Column } from './table.ts';

/** A line of the figures, with the query that finds the rows behind it. */
export interface Figure {
  line: Line;
  query?: string;
}

const MOST_A_SECTION = 12;

function periodMeasures({ periods }: Stats): Measure[] {
  const busiest = periods.reduce((most, { entries }) => Math.max(most, entries), 1);
  const local = (time: string): string => localTime(Date.parse(time));
  const isDaily = periods.every(({ start }) => local(start).endsWith('00:00:00'));
  return periods.map(({ start, end, entries }) => ({
    name: local(start).slice(0, isDaily ? 10 : 16),
    count: entries,
    share: entries / busiest,
    query: periodTerms(Date.parse(start), Date.parse(end)),
    note: '',
  }));
}

function failureMeasures(rates: Record<string, FailureRate>): Measure[] {
  const measures = Object.entries(rates).map(([name, { entries, failed, rate }]): Measure => {
    return {
      name,
      count: failed,
      share: rate,
      query: termFor('failed', name),
      note: `${percent(rate)} of ${grouped(entries)}`,
      tone: 'bad',
    };
  });
  return measures.toSorted((left, right) => right.count - left.count);
}

function sectionsOf(stats: Stats): Section[] {
  const { entries, verdicts, closes } = stats;
  const of = (total: number, name: string, count: number, query: string, tone?: Tone): Measure => ({
    name,
    count,
    share: count / (total || 1),
    query,
    tone,
  });
  // A label that is a row of its own matches `label:` and `reviewer:`, but is not what was reviewed.
  const onEntries = (query: string): string => ('label' in stats.kinds ? `${query} -kind:label` : query);
  const each = (counts: Record<string, number>, field: 'label' | 'reviewer'): Measure[] =>
    Object.entries(counts).map(([name, count]) => of(entries, name, count, onEntries(termFor(field, name))));
  // On its own, `kind:label` would bring in the labels that show on their parents.
  const kinds = Object.entries(stats.kinds).map(([name, count]) =>
    of(
      entries,
      name,
      count,
      name === 'label' && count === stats.orphans ? 'is:orphan' : termFor('kind', name),
    ),
  );
  const progress = [
    of(entries, 'labelled', stats.labelled, 'is:labelled'),
    of(entries, 'unlabelled', stats.unlabelled, 'is:unlabelled'),
    of(entries, 'good', verdicts.good, onEntries('label:good -is:disputed'), 'good'),
    of(entries, 'bad', verdicts.bad, onEntries('label:bad -is:disputed'), 'bad'),
    of(entries, 'disputed', verdicts.disputed, onEntries('is:disputed'), 'warn'),
  ];
  const closing = [
    { ...of(closes.total, 'closed', closes.total, 'field:status to:closed'), note: '' },
    of(closes.total, 'unexplained', closes.unexplained, 'is:unexplained', 'warn'),
    of(Math.max(closes.total, closes.reopened), 'reopened', closes.reopened, 'is:reopened', 'warn'),
  ];
  return [
    [
      'Signals',
      Object.entries(stats.signals).map(([name, count]) =>
        of(entries, name, count, `signal:${name}`, 'warn'),
      ),
    ],
    ['Review', entries > 0 ? progress : []],
    ...agreementSections(stats.agreement),
    ['Tags', each(stats.tags, 'label')],
    ['Reviewers', each(stats.reviewers, 'reviewer')],
    ['Kinds', kinds],
    ['Failures by tool', failureMeasures(stats.tools)],
    ['Failures by model', failureMeasures(stats.models)],
    ['Closes', closes.total + closes.reopened > 0 ? closing : []],
    ['Over time', periodMeasures(stats)],
  ];
}

function tokenLines({ tokens, tokens_by_model: byModel }: Stats, width: number): Line[] {
  const models = Object.entries(byModel);
  const counts = (['input', 'output', 'cache_read', 'cache_write'] as const).map(
    (kind): Column<[string, Tokens]> => ({
      heading: kind.replace('_', ' '),
      isRight: true,
      cell: ([, own]) => span(compact(own[kind] ?? undefined)),
    }),
  );
  return tableLines<[string, Tokens]>(
    [
      { heading: 'model', isText: true, cell: ([name]) => span(name) },
      { heading: 'total', isRight: true, cell: ([, own]) => span(compact(totalOf(own)), 'name') },
      ...counts,
    ],
    [...models.slice(0, MOST_A_SECTION), ...(models.length > 1 ? [['all', tokens] as [string, Tokens]] : [])],
    width,
  );
}

export function statsFigures(stats: Stats, width: number): Figure[] {
  const nameWidth = Math.min(26, Math.floor(width * 0.3));
  const countWidth = grouped(stats.entries).length;
  const barWidth = Math.max(4, Math.min(30, width - nameWidth - countWidth - 34));
  const figure = ({ name, count, share, query, note = percent(share), tone = 'name' }: Measure): Figure => {
    const drawn = bar(count > 0 ? Math.max(share, share > 0 ? 1 / barWidth : 0) : 0, barWidth).replaceAll(
      '░',
      '',
    );
    const line = [
      gap(2),
      ...fit([span(name)], nameWidth),
      span(` ${grouped(count).padStart(countWidth)} `),
      span(drawn, tone),
      span(` ${note}`, 'dim'),
    ];
    return { line, query };
  };
  const titled = (title: string): Figure[] => [{ line: [] }, { line: [span(title, 'heading')] }];
  const figures: Figure[] = [
    {
      line: [
        span(counted(stats.entries, 'entry', 'entries'), 'bold'),
        span(
          `${stats.sessions > 0 ? ` in ${counted(stats.sessions, 'session')}` : ''} · ${grouped(stats.failed)} failed · ${grouped(stats.flagged)} flagged`,
          'dim',
        ),
      ],
    },
  ];
  for (const [title, measures] of sectionsOf(stats)) {
    const shown = title === 'Over time' ? measures : measures.slice(0, MOST_A_SECTION);
    if (shown.length > 0) figures.push(...titled(title), ...shown.map(figure));
    if (shown.length < measures.length)
      figures.push({ line: [span(`  and ${grouped(measures.length - shown.length)} more`, 'dim')] });
  }
  if (totalOf(stats.tokens) !== undefined)
    figures.push(
      ...titled('Tokens'),
      ...tokenLines(stats, width - 2).map((line) => ({ line: [gap(2), ...line] })),
    );
  const latencies = Object.entries(stats.latency_ms_by_kind).slice(0, MOST_A_SECTION);
  if (stats.time_to_close_ms) latencies.push(['time to close', stats.time_to_close_ms]);
  if (latencies.length > 0) figures.push(...titled('Latency, where known'));
  for (const [kind, { entries, ...percentiles }] of latencies) {
    const parts = Object.entries(percentiles).flatMap(([name, ms]) => [
      span(`  ${name} `, 'dim'),
      span(duration(ms)),
    ]);
    figures.push({
      line: [gap(2), ...fit([span(`${kind} (${grouped(entries)})`)], nameWidth - 1), ...parts],
    });
  }
  return figures.map(({ line, query }) => ({ line: truncate(line, width), query }));
}
