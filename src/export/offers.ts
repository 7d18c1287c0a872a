import type { LogIndex } from '../index/log-index.ts';
import { countWhere } from '../query/choices.ts';
import { counted, grouped } from '../text/format.ts';
import { isAction, Verdicts } from './dataset/candidates.ts';
import { Conversations } from './dataset/conversations.ts';
import { DATASETS, EXPORT_FORMATS, isRowFormat, NEEDS, type ExportFormat } from './export-formats.ts';
import { labelledSessionsOf } from './judged-sessions.ts';

export interface Offer {
  value: ExportFormat;
  /** `maybe`: only reading the prompts can tell. */
  gives: 'yes' | 'maybe' | 'no';
  /** What it is for and what it would be made from, or what it lacks. */
  note: string;
}

type Prospect = [gives: Offer['gives'], grounds: string];

const ORDER = ['yes', 'maybe', 'no'];

function datasetProspects(index: LogIndex, rows: Uint32Array): Record<keyof typeof NEEDS, Prospect> {
  const answers = new Verdicts(index, new Conversations(index))
    .candidates(rows, () => {})
    .filter(({ record }) => !isAction(index, record));
  const good = answers.filter(({ isGood }) => isGood).length;
  const bad = answers.length - good;
  const corrected = answers.filter(
    ({ isGood, judged }) =>
      !isGood && index.labels.standing(judged).some(({ correction }) => correction !== ''),
  ).length;
  const from = (counts: Record<string, number>): Prospect => {
    const parts = Object.entries(counts).flatMap(([name, count]) =>
      count > 0 ? `${grouped(count)} ${name}` : [],
    );
    return [parts.length > 0 ? 'yes' : 'no', parts.join(', ')];
  };
  return {
    imitation: from({ good, corrected }),
    verdicts: from({ good, bad }),
    pairs:
      corrected === 0 && good > 0 && bad > 0
        ? ['maybe', 'only if two answers share a prompt']
        : from({ corrected }),
  };
}

/** Every format, those that these rows can give first. It reads only the index. */
export function offersFor(index: LogIndex, rows: Uint32Array): Offer[] {
  const prospects = datasetProspects(index, rows);
  const isRow = (record: number): boolean => index.isRow(record);
  const rowCount = countWhere(rows, isRow);
  const labelled =
    countWhere(rows, (record) => isRow(record) && index.isLabelled(record)) +
    labelledSessionsOf(index, rows).length;
  const offerOf = (value: ExportFormat): Offer => {
    if (isRowFormat(value)) {
      if ((value === 'markdown' ? rows.length : rowCount) === 0)
        return { value, gives: 'no', note: 'needs a row' };
      const grounds = value === 'markdown' ? `${grouped(labelled)} labelled` : counted(rowCount, 'row');
      return { value, gives: 'yes', note: `${grounds} · ${EXPORT_FORMATS[value]}` };
    }
    const { method } = DATASETS[value];
    const [gives, grounds] = prospects[method];
    return {
      value,
      gives,
      note: gives === 'no' ? `needs ${NEEDS[method]}` : `${grounds} · ${EXPORT_FORMATS[value]}`,
    };
  };
  const rowFormats: ExportFormat[] =
    labelled > 0 ? ['markdown', 'jsonl', 'csv'] : ['jsonl', 'csv', 'markdown'];
  return [...(Object.keys(DATASETS) as ExportFormat[]), ...rowFormats]
    .map(offerOf)
    .toSorted((left, right) => ORDER.indexOf(left.gives) - ORDER.indexOf(right.gives));
}
