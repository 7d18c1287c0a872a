import { describe } from '../../render/describe.ts';
import { problemLine, remarksOn } from '../../render/problems.ts';
import { CAUSE_WINDOW_MS, causesOf, hasTranscripts, type Cause } from '../../analysis/why.ts';
import { threadOf } from '../../index/threads.ts';
import { counted, localTime } from '../../text/format.ts';
import { span } from '../../text/line.ts';
import { wrap } from '../../text/wrap.ts';
import type { Session } from '../session.ts';
import type { DetailView } from '../views/detail.ts';
import { MenuView } from '../views/menu.ts';
import { openPicker } from '../views/picker.ts';
import { ThreadView } from '../views/thread.ts';

const MOST_PROBLEMS_SHOWN = 2000;

export function back(session: Session): void {
  if (session.views.length > 1) session.views.pop();
  else if (session.review.marks.size > 0) session.review.marks.clear();
  else session.setQuery('');
}

export function jump(
  session: Session,
  direction: 1 | -1,
  what: string,
  test?: (record: number) => boolean,
): void {
  const walk = session.view.entries!;
  const record = walk.find(direction, test);
  if (record === undefined) return session.say(`No ${what} ${direction === 1 ? 'below' : 'above'}`, 'warn');
  session.cursor.isSticky = false;
  walk.select(record);
}

export function nextMatch(session: Session, direction: 1 | -1): void {
  if (!session.selection.highlight) return session.say('Press / and type a word first', 'warn');
  if (session.view.name !== 'detail') session.view.open?.();
  if (!(session.view as DetailView).nextMatch(direction))
    session.say('No match in this view; v shows the raw entry', 'warn');
}

function openThread(session: Session, record: number): void {
  const thread = threadOf(session.store.index, record);
  if (thread) session.views.push(new ThreadView(session, thread, record));
  else session.say('This entry belongs to no issue and no run', 'warn');
}

export function showThread(session: Session): void {
  if (session.view.name === 'thread') back(session);
  else openThread(session, session.card!.record);
}

export function showWhy(session: Session): void {
  const { store } = session;
  const { entry } = session.card!;
  if (entry.kind !== 'field_change')
    return session.say('w finds the call behind a change; select a field_change', 'warn');
  const follow = ({ record, grounds }: Cause): void => {
    openThread(session, record);
    session.say(`Inferred: ${grounds}`);
  };
  session.hold(async () => {
    await store.load();
    const causes = causesOf(store.index, entry);
    if (causes.length === 1) return follow(causes[0]!);
    if (!hasTranscripts(store.index)) {
      return session.say(
        store.notes()[0] ?? 'No transcripts are open; run again with --transcripts, or name their files too',
        'warn',
      );
    }
    if (causes.length === 0) {
      return session.say(
        `No call in the open transcripts makes this change to ${entry.issue_id} within ${CAUSE_WINDOW_MS / 60_000} minutes of it`,
        'warn',
      );
    }
    const options = causes.map((cause) => {
      const time = localTime(store.index.records.ms[cause.record]!).slice(11);
      return {
        cause,
        value: `${time} ${describe(cause.call).summary}`,
        note: cause.grounds.replace(/^.*, and the change came /, ''),
      };
    });
    await openPicker(session, {
      title: `${causes.length} calls fit this change; choose:`,
      options,
      onChoose: ({ cause }) => follow(cause),
    });
  });
}

export function showProblems(session: Session): void {
  const { store } = session;
  const problems = store.problems().slice(0, MOST_PROBLEMS_SHOWN);
  const unlisted = store.problemCount - problems.length;
  const remarks = [
    ...(unlisted > 0 ? [`${counted(unlisted, 'more problem')}; 'auditlens check' lists them`] : []),
    ...remarksOn(store),
  ];
  const lines = [
    ...problems.map((problem) => problemLine(problem, store.options)),
    ...remarks.map((remark) => [span(remark, 'dim')]),
  ];
  const heading = [
    span(store.problemCount === 0 ? 'No problems' : counted(store.problemCount, 'problem'), 'accent'),
    span(problems.length > 0 ? '  everything else was read' : '', 'dim'),
  ];
  session.views.push(
    new MenuView(heading, (width) =>
      lines.flatMap((line) => Array.from(wrap(line, width, 2), (piece) => ({ line: piece }))),
    ),
  );
}
