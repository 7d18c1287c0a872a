import { join, resolve } from 'node:path';
import { displayPath, statIfPresent } from '../../io/paths.ts';
import { AuditError } from '../../model/errors.ts';
import { EXPORT_FORMATS, type ExportFormat } from '../../export/export-formats.ts';
import { assertNotInput } from '../../export/output-file.ts';
import { homeOf } from '../../io/user-folders.ts';
import { counted } from '../../text/format.ts';
import { confirmPrompt, textPrompt } from '../prompt.ts';
import type { Session } from '../session.ts';
import { openPicker } from '../views/picker.ts';
import { spellingsText } from '../views/query-line.ts';
import { finalMatches } from './finding.ts';

const FILE_NAMES: Partial<Record<ExportFormat, string>> = {
  jsonl: 'review.jsonl',
  csv: 'review.csv',
  markdown: 'review.md',
};

function write(session: Session, format: ExportFormat, path: string, { isConfirmed = false } = {}): void {
  session.say('Exporting…');
  session.hold(async () => {
    const { describeExport, exportToFile } = await import('../../export/export.ts');
    const request = { format, rows: await finalMatches(session), query: session.queryText, isConfirmed };
    const result = await exportToFile(session.store, request, path);
    session.prompt = undefined;
    session.say(`${displayPath(path, session.store.options)}: ${describeExport(request, result)}`, 'good');
  });
}

function askForPath(session: Session, format: ExportFormat): void {
  const { cwd, env } = session.store.options;
  const spellings = spellingsText(session.selection);
  if (spellings) session.say(`Searched with ${spellings}`, 'warn');
  const form = textPrompt({
    label: `Export ${format} to:`,
    text: FILE_NAMES[format] ?? `${format}.jsonl`,
    verb: 'export',
    onCancel: () => void (session.prompt = undefined),
    onSubmit(name) {
      if (name === '') throw new AuditError('Type the name of a file');
      const path = name.startsWith('~/') ? join(homeOf(env), name.slice(2)) : resolve(cwd, name);
      assertNotInput(session.store, path);
      if (!statIfPresent(path)?.isFile()) return write(session, format, path);
      session.prompt = confirmPrompt({
        question: `${name} exists. Replace it?`,
        verb: 'replace',
        needsY: true,
        onAnswer(isYes) {
          session.prompt = form;
          if (isYes) write(session, format, path, { isConfirmed: true });
        },
      });
    },
  });
  session.prompt = form;
}

export function exportMatches(session: Session): void {
  const options = (Object.keys(EXPORT_FORMATS) as ExportFormat[]).map((value) => ({
    value,
    note: EXPORT_FORMATS[value],
  }));
  session.hold(async () => {
    const title = `Export ${counted((await finalMatches(session)).length, 'row')} as`;
    await openPicker(session, { title, options, onChoose: ({ value }) => askForPath(session, value) });
  });
}
