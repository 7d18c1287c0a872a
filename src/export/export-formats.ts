/** Each format, with what it is for. */
export const EXPORT_FORMATS = {
  sft: "fine-tuning, in OpenAI's layout",
  'trl-sft': 'fine-tuning with TRL, for open models',
  kto: 'KTO: good and bad answers',
  dpo: 'DPO: a better and a worse answer to one prompt',
  'openai-dpo': "DPO's pairs, in OpenAI's layout",
  jsonl: 'every match with its labels',
  csv: 'every match, for a spreadsheet',
  markdown: 'a review report for a pull request',
} as const;

export type ExportFormat = keyof typeof EXPORT_FORMATS;
export type DatasetFormat = Exclude<ExportFormat, 'jsonl' | 'csv' | 'markdown'>;

export const isRowFormat = (format: ExportFormat): format is 'jsonl' | 'csv' | 'markdown' =>
  format === 'jsonl' || format === 'csv' || format === 'markdown';

/** What each dataset teaches by, and whose messages it has. */
export const DATASETS = {
  sft: { method: 'imitation', convention: 'openai' },
  'trl-sft': { method: 'imitation', convention: 'trl' },
  kto: { method: 'verdicts', convention: 'trl' },
  dpo: { method: 'pairs', convention: 'trl' },
  'openai-dpo': { method: 'pairs', convention: 'openai' },
} as const satisfies Record<DatasetFormat, unknown>;

/** What a log must have for each method. */
export const NEEDS = {
  imitation: 'an answer labelled good, or a correction (key c)',
  verdicts: 'an answer labelled good or bad',
  pairs: 'a good and a bad answer to the identical prompt, or a correction (key c)',
};

/** In characters, of which a token is about four. */
export const DEFAULT_CONTEXT = 64_000;

/** How a dataset is made. */
export interface DatasetOptions {
  /** The most characters of system prompt and earlier turns that an example has. */
  context?: number;
  /** Gives calls that were made at once a message each, for a chat template that takes only one. */
  serialCalls?: boolean;
  /** Adds ids, reviewers and reasons to each example. */
  provenance?: boolean;
  /** The share of the prompts that go to a test file. */
  split?: number;
  /** Of a split or a sample. */
  seed?: string;
}
