import type { Verdict } from '../model/labels.ts';
import type { SessionSummary } from '../model/session-row.ts';
import { totalOf } from '../model/tokens.ts';
import { compact } from '../text/amounts.ts';
import { grouped, shortTime } from '../text/format.ts';
import { span, type Line } from '../text/line.ts';
import { oneLine } from '../text/visible.ts';
import { verdictMark } from './row.ts';
import { tableLines, type Column } from './table.ts';

type Listed = SessionSummary & { verdict: Verdict | null };

const lastPart = (path: string | null): string => path?.split(/[\\/]/).findLast(Boolean) ?? '';
const unlessNone = (count: number): string => (count > 0 ? grouped(count) : '');

/** The shortest start of the agents' ids that tells them apart, since some begin with their time. */
function idLength(ids: readonly string[]): number {
  return (
    [8, 13, 18].find((length) => new Set(ids.map((id) => id.slice(0, length))).size === ids.length) ??
    Infinity
  );
}

/** `allIds` are those of every open session, listed or not. */
export function sessionLines(sessions: readonly Listed[], allIds: readonly string[], width: number): Line[] {
  const [now, length] = [Date.now(), idLength(allIds)];
  const hasProjects = new Set(sessions.map(({ project }) => project)).size > 1;
  const columns: Column<Listed>[] = [
    { heading: 'Session', cell: ({ run_id }) => span(run_id.slice(0, length), 'dim') },
    { heading: '', cell: (session) => verdictMark(session) },
    {
      heading: 'When',
      isRight: true,
      cell: ({ created_at }) => span(created_at ? shortTime(Date.parse(created_at), now) : '', 'dim'),
    },
    { heading: 'Agent', spare: 3, cell: ({ agent }) => span(agent, 'name') },
    {
      heading: 'Project',
      spare: 1,
      widest: 20,
      cell: ({ project }) => span(hasProjects ? lastPart(project) : ''),
    },
    { heading: 'Turns', isRight: true, cell: ({ turns }) => span(grouped(turns)) },
    { heading: 'Calls', isRight: true, spare: 4, cell: ({ tool_calls }) => span(grouped(tool_calls)) },
    { heading: 'Failed', isRight: true, spare: 2, cell: ({ failed }) => span(unlessNone(failed), 'bad') },
    { heading: 'Tokens', isRight: true, cell: ({ tokens }) => span(compact(totalOf(tokens))) },
    {
      heading: '⚑',
      isRight: true,
      cell: ({ signals }) =>
        span(unlessNone(Object.values(signals).reduce((sum, count) => sum + count, 0)), 'warn'),
    },
    { heading: 'Title', isText: true, cell: ({ title }) => span(oneLine(title)) },
  ];
  return tableLines(columns, sessions, width);
}
