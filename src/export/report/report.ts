import { labelFigures } from '../../analysis/label-figures.ts';
import { signalFigures } from '../../analysis/signal-counts.ts';
import type { LogIndex } from '../../index/log-index.ts';
import type { Store } from '../../ingest/store.ts';
import { homeOf } from '../../io/user-folders.ts';
import { countWhere, rowsWhere } from '../../query/choices.ts';
import type { OnSecret } from '../../secrets/redact.ts';
import { counted, grouped, percent } from '../../text/format.ts';
import { labelledSessionsOf } from '../judged-sessions.ts';
import { EntryWriter, MARKS } from './entries.ts';
import { isFinding, themesOf, untaggedKind, type Theme } from './findings.ts';
import { folded, type Fold } from './folds.ts';
import { Quoter } from './quoting.ts';

/** As many as fit on a first screen. */
const MOST_THEMES = 6;
const MOST_OTHER_TAGS = 30;
const MOST_PAIRS = 3;
/** In characters. With the first screen they stay under the 65,536 that GitHub allows a pull request. */
const ROOM = { findings: 36_000, rulings: 6000, good: 6000, unjudged: 6000 };
const VERDICTS = ['good', 'bad', 'disputed'] as const;
const UNTAGGED = { disputed: 'Disputed, with no tag', bad: 'Bad, with no tag', noted: 'Notes' };

function verdictCounts(index: LogIndex, records: readonly number[] | Uint32Array): string {
  const all = Uint32Array.from(records);
  return VERDICTS.flatMap((verdict) => {
    const count = countWhere(all, (record) => index.verdictOf(record) === verdict);
    return count > 0 ? `${MARKS[verdict]} ${grouped(count)} ${verdict}` : [];
  }).join(', ');
}

interface Scope {
  rows: Uint32Array;
  /** Those that have labels of their own. */
  sessions: number[];
  query: string;
}

function figures(index: LogIndex, { rows, sessions, query }: Scope, quoter: Quoter): string {
  const { agreement, rulings } = labelFigures(
    index,
    sessions.length > 0 ? Uint32Array.from([...rows, ...sessions]) : rows,
  );
  const judged = rowsWhere(rows, (record) => index.verdictOf(record) !== null);
  const timed = (record: number): boolean => index.hasOwnTime(record);
  const days = [rows.find(timed), rows.findLast(timed)].flatMap((record) =>
    record === undefined ? [] : new Date(index.timeOf(record)).toISOString().slice(0, 10),
  );
  const signals = Object.entries(signalFigures(index, rows).signals).map(
    ([name, count]) => `${name} ${grouped(count)}`,
  );
  const facts = [
    sessions.length > 0 &&
      [`${counted(sessions.length, 'session')} labelled as a whole`, verdictCounts(index, sessions)]
        .filter(Boolean)
        .join(': '),
    [query && `Query: ${quoter.span(query)}`, days.length > 0 && `Dates: ${[...new Set(days)].join(' to ')}`]
      .filter(Boolean)
      .join(' · '),
    ...agreement.slice(0, MOST_PAIRS).map(({ reviewers, entries, agreement: share, kappa }) => {
      const names = reviewers.map((name) => quoter.span(name, 40)).join(' and ');
      const strength = kappa === null ? '' : ` (kappa ${kappa.toFixed(2)})`;
      return `Judging independently, ${names} agreed on ${percent(share)} of ${grouped(entries)}${strength}`;
    }),
    agreement.length > MOST_PAIRS &&
      `${counted(agreement.length - MOST_PAIRS, 'more pair')} of reviewers: see \`auditlens stats\``,
    rulings > 0 && `${grouped(rulings)} settled by a ruling`,
    signals.length > 0 && `Flagged by a rule: ${signals.join(', ')}`,
  ];
  const lead = `**${grouped(judged.length)} of ${counted(rows.length, 'entry', 'entries')} judged**`;
  const list = facts.flatMap((fact) => (fact ? `- ${fact}` : [])).join('\n');
  return [[lead, verdictCounts(index, judged)].filter(Boolean).join(': '), list].filter(Boolean).join('\n\n');
}

function overview(index: LogIndex, themes: readonly Theme[], writer: EntryWriter, quoter: Quoter): string {
  const tags = themes.filter(({ tag }) => tag !== undefined);
  const untagged = themes.filter(({ tag }) => tag === undefined);
  const shown = tags.slice(0, MOST_THEMES - untagged.length);
  const item = ({ tag, records, example }: Theme): string => {
    const name = tag === undefined ? UNTAGGED[untaggedKind(index, example)] : quoter.span(tag, 60);
    const verdicts = tag === undefined ? '' : verdictCounts(index, records);
    const head = `- **${name} × ${grouped(records.length)}**${verdicts && ` (${verdicts})`}`;
    return [head, writer.gist(example), writer.bestReason(example, tag)].filter(Boolean).join('\\\n  ');
  };
  const others = tags.slice(shown.length);
  const named = others
    .slice(0, MOST_OTHER_TAGS)
    .map(({ tag, records }) => `${quoter.span(tag, 60)} × ${grouped(records.length)}`);
  if (others.length > named.length) named.push(`${grouped(others.length - named.length)} more`);
  return [
    ...shown.map(item),
    ...(named.length > 0 ? [`- Other tags: ${named.join(', ')}`] : []),
    ...untagged.map(item),
  ].join('\n');
}

/** What a rule points at comes first, and the calls of turns last, since they are many. */
function unjudgedInOrder(index: LogIndex, unjudged: Uint32Array): Uint32Array {
  const [isFlagged, isCall] = [index.stateTest('flagged'), index.stateTest('called')];
  const rankOf = (record: number): number => (isFlagged(record) ? 0 : isCall(record) ? 2 : 1);
  const ordered = new Uint32Array(unjudged.length);
  let count = 0;
  for (const rank of [0, 1, 2]) {
    const own = rowsWhere(unjudged, (record) => rankOf(record) === rank);
    ordered.set(own, count);
    count += own.length;
  }
  return ordered;
}

/** A review as Markdown: figures and findings on its first screen, and all else folded. */
export async function reportOf(
  store: Store,
  matches: Uint32Array,
  query: string,
  onSecret: OnSecret,
): Promise<string> {
  const { index } = store;
  const isSession = (record: number): boolean => index.sessions.has(record) && !index.isRow(record);
  const rows = rowsWhere(matches, (record) => !isSession(record));
  const sessions = labelledSessionsOf(index, matches);
  const labelled = [...rowsWhere(rows, index.stateTest('labelled')), ...sessions].toReversed();
  const findings = labelled.filter((record) => isFinding(index, record));
  const themes = themesOf(index, findings);
  const good = labelled.filter((record) => !isFinding(index, record));
  const ruled = labelled.filter((record) => index.labels.standing(record).some(({ isRuling }) => isRuling));
  const unlabelled = rowsWhere(rows, index.stateTest('unlabelled')).toReversed();

  const quoter = new Quoter(homeOf(store.options.env), onSecret);
  const writer = new EntryWriter(index, quoter);
  const line = writer.line.bind(writer);
  const folds: Fold[] = [
    {
      summary: `${counted(findings.length, 'finding')} in full`,
      records: [...new Set(themes.flatMap(({ records, example }) => [example, ...records]))],
      write: writer.whole.bind(writer),
      gap: '\n\n',
      room: ROOM.findings,
    },
    {
      summary: counted(ruled.length, 'ruling'),
      records: ruled,
      write: writer.dispute.bind(writer),
      gap: '\n',
      room: ROOM.rulings,
    },
    {
      summary: `${grouped(good.length)} good, with no tag or note`,
      records: good,
      write: line,
      gap: '\n',
      room: ROOM.good,
    },
    {
      summary: `${grouped(unlabelled.length)} with no label`,
      records: unjudgedInOrder(index, unlabelled),
      write: line,
      gap: '\n',
      room: ROOM.unjudged,
    },
  ];
  const parts = ['# Review', figures(index, { rows, sessions, query }, quoter)];
  if (themes.length > 0) parts.push('## Findings', overview(index, themes, writer, quoter));
  for (const fold of folds) parts.push(await folded(index, fold));
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
