import { createInterface } from 'node:readline';
import { sightingOf, type Sighting } from '../../labels/sighting.ts';
import { AuditError } from '../../model/errors.ts';
import { resolveId } from '../../query/select.ts';
import { parseEmbedded } from '../../io/json/parse-record.ts';
import { Labeller } from '../../labels/labeller.ts';
import { asObject, asText } from '../../text/json.ts';
import { checkFormat, printWritten, type BdOutputOptions } from '../bd-output.ts';
import { notice } from '../io.ts';
import type { CommonOptions } from '../options.ts';
import { storeOptionsOf, withStore } from '../reading.ts';

export interface LabelOptions extends CommonOptions, BdOutputOptions {
  label?: string;
  reason?: string;
  correction?: string;
}

/** One id a line, or the lines of `list --json`. */
async function idsOnStdin(): Promise<string[]> {
  const ids: string[] = [];
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    const text = line.trim();
    if (text !== '') ids.push(asText(asObject(parseEmbedded(text)).id) || text.replace(/^"(.*)"$/, '$1'));
  }
  return ids;
}

export async function run(operands: string[], options: LabelOptions): Promise<void> {
  const { label, reason, correction } = options;
  checkFormat(options);
  if (operands.length !== 1) throw new AuditError(`accepts 1 arg(s), received ${operands.length}`);
  if (!label) throw new AuditError('--label is required');
  if (operands[0] === '-' && options.file?.includes('-'))
    throw new AuditError('stdin cannot hold both the ids and the log; name the log by path');
  const ids = operands[0] === '-' ? await idsOnStdin() : operands;

  await withStore(storeOptionsOf([], options), async (store) => {
    const secrets: string[] = [];
    const labeller = await Labeller.open(store, {
      ...options,
      onSecret: (name) => secrets.push(name),
      onWarning: notice,
    });
    labeller.assertOpen();
    const seen = new Map<number, Sighting>();
    for (const id of ids) {
      const sighting = await resolveId(store, id, sightingOf);
      seen.set(sighting.key, sighting);
    }
    if (seen.size === 0) notice('no ids on stdin, so nothing was labelled');
    const written = labeller.label([...seen.values()], { label, reason, correction });
    const results = written.map((entry) => ({
      id: entry.id,
      label: entry.label,
      parent_id: entry.parent_id,
    }));
    await printWritten(results, { options, settings: labeller.settings, secrets });
  });
}
