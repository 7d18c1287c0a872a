import { join, resolve } from 'node:path';
import { EXPORT_FORMATS, type ExportFormat } from '../../export/export-formats.ts';
import { displayPath, statIfPresent } from '../../io/paths.ts';
import { homeOf } from '../../io/user-folders.ts';
import { AuditError } from '../../model/errors.ts';
import { counted } from '../../text/format.ts';
import { questionPrompt } from '../prompts/question.ts';
import { TextPrompt } from '../prompts/text-prompt.ts';
import type { Uses } from '../state/parts.ts';
import { rowsOfSessions } from '../state/unit.ts';
import { openPicker } from '../views/picker.ts';
import type { Actions } from './action.ts';

type Needs = Uses<'store' | 'query' | 'reviewer' | 'views' | 'cards' | 'prompts' | 'messages'>;

const FILE_NAMES: Partial<Record<ExportFormat, string>> = {
  jsonl: 'review.jsonl',
  csv: 'review.csv',
  markdown: 'review.md',
};

export function exportingActions(needs: Needs): Actions<'exportMatches'> {
  const { store, query, reviewer, views, cards, prompts, messages } = needs;

  async function write(format: ExportFormat, path: string, { isConfirmed = false } = {}): Promise<void> {
    messages.say('Exporting…');
    const { describeExport, exportToFile } = await import('../../export/export.ts');
    const summary = await query.matches.withAll(async (index, matched) => {
      const rows = query.unit === 'sessions' ? rowsOfSessions(index, matched) : matched;
      const request = { format, rows, query: query.text, isConfirmed };
      return describeExport(request, await exportToFile(store, request, path));
    });
    prompts.closeAll();
    messages.say(`${displayPath(path, store.options)}: ${summary}`, 'good');
  }

  async function exportTo(name: string, format: ExportFormat): Promise<void> {
    if (name === '') throw new AuditError('Type the name of a file');
    const { cwd, env } = store.options;
    const path = name.startsWith('~/') ? join(homeOf(env), name.slice(2)) : resolve(cwd, name);
    const { assertNotInput } = await import('../../export/output-file.ts');
    assertNotInput(store, path);
    if (!statIfPresent(path)?.isFile()) return write(format, path);
    prompts.interrupt(
      questionPrompt({
        question: `${name} exists. Replace it?`,
        verb: 'replace',
        needsY: true,
        onAnswer(isYes) {
          prompts.dismiss();
          if (isYes) return write(format, path, { isConfirmed: true });
        },
      }),
    );
  }

  function askForPath(format: ExportFormat): void {
    const { spellings } = query.matches;
    if (spellings) messages.say(`Searched with ${spellings}`, 'warn');
    prompts.open(
      new TextPrompt({
        label: `Export ${format} to:`,
        text: FILE_NAMES[format] ?? `${format}.jsonl`,
        verb: 'export',
        onCancel: () => prompts.closeAll(),
        onSubmit: (name) => exportTo(name, format),
      }),
    );
  }

  return {
    async exportMatches() {
      reviewer.assertSighted();
      const formats = Object.keys(EXPORT_FORMATS) as ExportFormat[];
      const options = formats.map((value) => ({ value, note: EXPORT_FORMATS[value] }));
      await query.matches.completed();
      const title = `Export ${counted(query.matches.search.matchCount, query.unit === 'sessions' ? 'session' : 'row')} as`;
      await openPicker({ views, cards }, { title, options, onChoose: ({ value }) => askForPath(value) });
    },
  };
}
