import type { FailureRate, Stats } from '../analysis/figures.ts';
import { termFor } from '../query/terms.ts';
import { grouped } from '../text/format.ts';
import type { Tone } from '../text/line.ts';
import { rate, type Measure, type Section } from './measure.ts';
import { agreementSections } from './review.ts';

/** The bars share out all failures. Those that never failed are only counted. */
function failureSection(title: string, rates: Record<string, FailureRate>, total: number): Section {
  const failing = Object.entries(rates).filter(([, { failed }]) => failed > 0);
  const measures = failing.map(([name, { entries, failed, rate: share }]): Measure => ({
    name,
    count: failed,
    share: failed / total,
    query: termFor('failed', name),
    note: `${rate(share)} of ${grouped(entries)}`,
    tone: 'bad',
  }));
  const others = Object.keys(rates).length - failing.length;
  return [
    title,
    measures.toSorted((left, right) => right.count - left.count),
    others > 0 ? `${grouped(others)} with no failure` : undefined,
  ];
}

function sessionSections({ sessions, of_sessions: { verdicts, tags, agreement } }: Stats): Section[] {
  const counts = [
    ...Object.entries(verdicts),
    ...Object.entries(tags).map(([tag, count]) => [`#${tag}`, count] as const),
  ];
  const sections: Section[] = [
    [
      'labelled',
      counts.flatMap(([name, count]) => (count > 0 ? { name, count, share: count / sessions } : [])),
    ],
    ...agreementSections(agreement),
  ];
  return sections.map(([title, measures]) => [
    `Whole sessions: ${title}`,
    measures.map(({ query: _, ...measure }) => measure),
  ]);
}

/** The counts of the stats, what deserves a look first. */
export function sectionsOf(stats: Stats): Section[] {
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
  const trouble = [
    of(entries, 'failed', stats.failed, 'is:failed', 'bad'),
    of(entries, 'flagged', stats.flagged, 'is:flagged', 'warn'),
  ];
  return [
    ['Entries', [...trouble.filter(({ count }) => count > 0), ...kinds]],
    [
      'Signals',
      Object.entries(stats.signals).map(([name, count]) => ({
        ...of(stats.flagged, name, count, `signal:${name}`, 'warn'),
        note: rate(count / entries),
      })),
    ],
    ['Closes', closes.total + closes.reopened > 0 ? closing : []],
    failureSection('Failures by tool', stats.tools, stats.failed),
    failureSection('Failures by model', stats.models, stats.failed),
    ['Review', entries > 0 ? progress.slice(0, stats.labelled > 0 ? undefined : 2) : []],
    ...agreementSections(stats.agreement),
    ['Tags', each(stats.tags, 'label')],
    ['Reviewers', each(stats.reviewers, 'reviewer')],
    ...sessionSections(stats),
  ];
}
