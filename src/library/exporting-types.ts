import type { ExportFormat } from '../export/export-formats.ts';

export interface Exporting {
  /** Writes the matching rows to a file, whole or not at all. */
  export: (format: ExportFormat, path: string, options?: { query?: string }) => Promise<void>;
}
