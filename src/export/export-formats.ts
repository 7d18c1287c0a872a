/** Each format, with what it is for. */
export const EXPORT_FORMATS = {
  sft: 'chat fine-tuning: good entries and corrections',
  kto: 'KTO: good and bad entries',
  dpo: 'DPO: a better and a worse answer to one prompt',
  'openai-dpo': "the same pairs, in OpenAI's layout",
  jsonl: 'every match with its labels',
  csv: 'the same, for a spreadsheet',
  markdown: 'a review report for a pull request',
} as const;

export type ExportFormat = keyof typeof EXPORT_FORMATS;

export const isRowFormat = (format: ExportFormat): format is 'jsonl' | 'csv' | 'markdown' =>
  format === 'jsonl' || format === 'csv' || format === 'markdown';
