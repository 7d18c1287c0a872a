import type { DatasetOptions, ExportFormat } from '../export/export-formats.ts';

export type { ExportFormat };

export interface ExportOptions extends DatasetOptions {
  query?: string;
  /** Exports a random sample of this many matches. */
  sample?: number;
}

export interface ExportCounts {
  /** The file, or the two of a split. */
  paths: string[];
  /** Examples or rows, those of the test file included. */
  written: number;
  inTestSet: number;
  /** Examples with less context than the model had. */
  shortened: number;
  /** Rows that are in no example, by cause. */
  leftOut: Record<string, number>;
  /** Secrets that were replaced, by kind. */
  redacted: Record<string, number>;
}

export interface Exporting {
  /** Writes the matching rows to a file, whole or not at all. Rejects if there is nothing to write. */
  export: (format: ExportFormat, path: string, options?: ExportOptions) => Promise<ExportCounts>;
}
