import { createInterface } from 'node:readline';
import { parseEmbedded } from '../../io/json/parse-record.ts';
import { checkJudgement, noteSaying, type Judgement } from '../../labels/draft.ts';
import type { Labeller } from '../../labels/labeller.ts';
import { sightingOf, type Sighting } from '../../labels/sighting.ts';
import { takeOff } from '../../labels/tagging.ts';
import { AuditError } from '../../model/errors.ts';
import { verdictIn } from '../../model/labels.ts';
import { resolveId } from '../../query/select.ts';
import { counted } from '../../text/format.ts';
import { asObject, asText } from '../../text/json.ts';
import { checkFormat, type BdOutputOptions } from '../bd-output.ts';
import { notice } from '../io.ts';
import { withLabeller } from '../labelling.ts';
import type { CommonOptions } from '../options.ts';

export interface LabelOptions extends CommonOptions, BdOutputOptions {
  label?: string;
  reason?: string;
  correction?: string;
  note?: string;
  ruling?: boolean;
  remove?: boolean;
}

/** One id a line, or the lines of `list --json` or `notes --json`. */
async function idsOnStdin(): Promise<string[]> {
  const ids: string[] = [];
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    const text = line.trim();
    const row = asObject(parseEmbedded(text));
    const { id } = 'kind' in row ? row : { ...row, ...asObject(row.entry) };
    if (text !== '') ids.push(asText(id) || text.replace(/^"(.*)"$/, '$1'));
  }
  return ids;
}

function judgementOf({ label, reason, correction, note, ruling: isRuling }: LabelOptions): Judgement {
  if (note !== undefined) return noteSaying(note);
  if (!label) throw new AuditError('--label is required');
  return { label, reason, correction, isRuling };
}

function noticeRulings(labeller: Labeller, keys: readonly number[], { label, isRuling }: Judgement): void {
  const isOverruled = (key: number): boolean =>
    verdictIn(labeller.rivalOf(key, label, { isRuling: true })?.value ?? label) !== verdictIn(label);
  const count = verdictIn(label) && !isRuling ? keys.filter(isOverruled).length : 0;
  if (count > 0)
    notice(`a ruling stands against this on ${counted(count, 'entry', 'entries')}; --ruling replaces it`);
}

export async function run(operands: string[], options: LabelOptions): Promise<void> {
  checkFormat(options);
  if (operands.length !== 1) throw new AuditError(`accepts 1 arg(s), received ${operands.length}`);
  const judgement = judgementOf(options);
  checkJudgement(judgement);
  if (operands[0] === '-' && options.file?.includes('-'))
    throw new AuditError('stdin cannot hold both the ids and the log; name the log by path');
  const ids = operands[0] === '-' ? await idsOnStdin() : operands;

  await withLabeller([], options, async (labeller, store) => {
    const seen = new Map<number, Sighting>();
    for (const id of ids) {
      const sighting = await resolveId(store, id, sightingOf);
      seen.set(sighting.key, sighting);
    }
    if (seen.size === 0) notice('no ids on stdin, so nothing was labelled');
    const keys = [...seen.keys()];
    if (options.remove) return takeOff(labeller, keys, judgement);
    const written = labeller.label([...seen.values()], judgement);
    noticeRulings(labeller, keys, judgement);
    return written;
  });
}
