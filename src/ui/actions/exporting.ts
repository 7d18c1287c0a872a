import { join, resolve } from 'node:path';
import type { ExportFormat } from '../../export/export-formats.ts';
import type { LogIndex } from '../../index/log-index.ts';
import { displayPath, statIfPresent } from '../../io/paths.ts';
import { homeOf } from '../../io/user-folders.ts';
import { AuditError } from '../../model/errors.ts';
import { termFor } from '../../query/terms.ts';
import { counted } from '../../text/format.ts';
import { questionPrompt } from '../prompts/question.ts';
import { TextPrompt } from '../prompts/text-prompt.ts';
import { Refusal } from '../state/messages.ts';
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

/** What is to be exported. */
interface Subject {
  name: string;
  query: string;
  /** Hands over its records, with the one index in which they mean that. */
  withRows: <Result>(
    format: ExportFormat,
    use: (index: LogIndex, rows: Uint32Array) => Result,
  ) => Promise<Awaited<Result>>;
}

/** The session that is being read, or else what the list holds. A session goes whole. */
async function subjectOf({ store, query, views }: Needs): Promise<Subject> {
  await query.matches.completed();
  const session = views.top.walk?.session?.recordIn(store.index);
  if (session !== undefined) {
    const { index } = store;
    const rows = rowsOfSessions(index, Uint32Array.of(session));
    return {
      name: 'this session',
      query: termFor('run', index.valueOf('run', session)),
      withRows(_, use) {
        if (store.index !== index) throw new Refusal('The log was replaced meanwhile; press x again');
        return Promise.resolve(use(index, rows));
      },
    };
  }
  const { withJudgedSessions } = await import('../../export/judged-sessions.ts');
  const { text, unit, sample, matches } = query;
  const count = counted(matches.search.matchCount, unit === 'sessions' ? 'session' : 'row');
  return {
    name: ['list', 'detail'].includes(views.top.scope) ? count : `the list's ${count}`,
    query: text,
    withRows: (format, use) =>
      matches.withAll(async (index, matched) => {
        if (unit === 'sessions') return use(index, rowsOfSessions(index, matched));
        return use(
          index,
          await withJudgedSessions(store, matched, { format, query: text, sample: sample?.keys.size }),
        );
      }),
  };
}

interface Choice {
  subject: Subject;
  format: ExportFormat;
}

export function exportingActions(needs: Needs): Actions<'exportMatches'> {
  const { store, query, reviewer, views, cards, prompts, messages } = needs;

  async function write(
    { subject, format }: Choice,
    path: string,
    { isConfirmed = false } = {},
  ): Promise<void> {
    messages.say('Exporting…');
    const { describeExport, exportToFile } = await import('../../export/export.ts');
    const summary = await subject.withRows(format, async (_, rows) => {
      const request = { format, rows, query: subject.query, isConfirmed };
      return describeExport(request, await exportToFile(store, request, path));
    });
    prompts.closeAll();
    messages.say(`${displayPath(path, store.options)}: ${summary}`, 'good');
  }

  async function exportTo(name: string, choice: Choice): Promise<void> {
    if (name === '') throw new AuditError('Type the name of a file');
    const { cwd, env } = store.options;
    const path = name.startsWith('~/') ? join(homeOf(env), name.slice(2)) : resolve(cwd, name);
    const { assertNotInput } = await import('../../export/output-file.ts');
    assertNotInput(store, path);
    if (!statIfPresent(path)?.isFile()) return write(choice, path);
    prompts.interrupt(
      questionPrompt({
        question: `${name} exists. Replace it?`,
        verb: 'replace',
        needsY: true,
        onAnswer(isYes) {
          prompts.dismiss();
          if (isYes) return write(choice, path, { isConfirmed: true });
        },
      }),
    );
  }

  function askForPath(choice: Choice): void {
    const { format } = choice;
    const { spellings } = query.matches;
    if (spellings) messages.say(`Searched with ${spellings}`, 'warn');
    prompts.open(
      new TextPrompt({
        label: `Export ${format} to:`,
        text: FILE_NAMES[format] ?? `${format}.jsonl`,
        verb: 'export',
        onCancel: () => prompts.closeAll(),
        onSubmit: (name) => exportTo(name, choice),
      }),
    );
  }

  return {
    async exportMatches() {
      reviewer.assertSighted();
      const [subject, { offersFor }] = await Promise.all([
        subjectOf(needs),
        import('../../export/offers.ts'),
      ]);
      const options = await subject.withRows('markdown', offersFor);
      const onChoose = ({ value: format }: { value: ExportFormat }): void => askForPath({ subject, format });
      await openPicker({ views, cards }, { title: `Export ${subject.name} as`, options, onChoose });
    },
  };
}
