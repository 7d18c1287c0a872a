import { AuditError } from '../model/errors.ts';
import { printableJson } from '../text/json.ts';
import { visible } from '../text/visible.ts';
import type { BdSettings } from '../write/bd-settings.ts';
import { describeSecrets } from '../secrets/redact.ts';
import { notice, print } from './io.ts';

export interface BdOutputOptions {
  json?: boolean;
  format?: string;
}

export function checkFormat({ format }: BdOutputOptions): void {
  if (format && format.toLowerCase() !== 'json')
    throw new AuditError(`--format takes only "json" here, not "${format}"`);
}

/** Go's encoder escapes these, in what bd prints though not in its log. */
const escapeHtml = (json: string): string =>
  json.replace(/[<>&]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`);

/** Prints what was written as bd does: each id, or with `--json` an object whose keys are given in sorted order. */
export async function printWritten(
  results: readonly ({ id: string } & Record<string, unknown>)[],
  {
    options,
    settings,
    secrets,
  }: { options: BdOutputOptions; settings: BdSettings; secrets: readonly string[] },
): Promise<void> {
  for (const warning of settings.warnings) notice(`Warning: ${warning}`);
  if (secrets.length > 0) notice(describeSecrets(secrets));
  const asJson = (result: object): string =>
    escapeHtml(
      printableJson(
        { ...(process.env.BD_JSON_ENVELOPE === '1' ? { data: result } : result), schema_version: 1 },
        2,
      ),
    );
  const wantsJson = options.json || options.format || settings.prefersJson;
  await print(results.map((result) => `${wantsJson ? asJson(result) : visible(result.id)}\n`).join(''));
}
