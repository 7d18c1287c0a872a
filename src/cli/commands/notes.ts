import { noteAt, notesOn, type NoteOn } from '../../analysis/notes.ts';
import type { LogIndex } from '../../index/log-index.ts';
import { Labeller } from '../../labels/labeller.ts';
import { groupBy } from '../../model/collections.ts';
import { cardOf, maskFor, type Mask } from '../../render/card.ts';
import { noteLines } from '../../render/review.ts';
import { columnsFor, rowLine, shortId } from '../../render/row.ts';
import { counted } from '../../text/format.ts';
import { gap, span, type Line } from '../../text/line.ts';
import { notice, outputWidth, printJson, printLines } from '../io.ts';
import type { CommonOptions } from '../options.ts';
import { storeOptionsOf, withStore } from '../reading.ts';
import { selectedReviewed } from '../reviewing.ts';

export interface NotesOptions extends CommonOptions {
  all?: boolean;
}

const INDENT = 4;

/** Each entry as `list` shows it, and beneath it all that was said of it. */
function* entryLines(index: LogIndex, notes: readonly NoteOn[], mask: Mask): Generator<Line> {
  const [now, fullWidth] = [Date.now(), outputWidth()];
  for (const [record, own] of groupBy(notes, (note) => note.record)) {
    const card = cardOf(index, record, index.require(record), mask);
    const id = shortId(card.step.id);
    const width = fullWidth - id.length - 1;
    yield [
      span(id, 'dim'),
      gap(1),
      ...rowLine(card, { columns: columnsFor([card], width, now), width, now }),
    ];
    for (const note of own)
      for (const line of noteLines(note, { mask, width: fullWidth - INDENT })) yield [gap(INDENT), ...line];
  }
}

export async function run(paths: string[], options: NotesOptions): Promise<void> {
  await withStore(storeOptionsOf(paths, options), async (store) => {
    const reviewer = options.all ? undefined : (await Labeller.open(store, options)).actor;
    const records = await selectedReviewed(store, options);
    const { index } = store;
    const notes = notesOn(index, records, reviewer);
    if (!options.json) await printLines(entryLines(index, notes, maskFor(options.reveal)));
    else for (const note of notes) await printJson(noteAt(index, note), options);
    if (notes.length > 0) return;
    const others = notesOn(index, records).length;
    notice(
      others > 0
        ? `${reviewer} has no notes or reasons here; --all shows ${counted(others, 'other')}`
        : "no notes or reasons; write one with 'auditlens label ID --note TEXT'",
    );
  });
}
