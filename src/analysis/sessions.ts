import type { LogIndex } from '../index/log-index.ts';
import { asStored, labelsAt } from '../index/rows.ts';
import type { SessionRow, SessionSummary } from '../model/session-row.ts';
import type { Body, Step } from '../model/step.ts';
import { countWhere } from '../query/choices.ts';
import { signalFigures } from './signal-counts.ts';
import { costOf, tokenFigures } from './tokens.ts';
import { redact } from '../secrets/redact.ts';

const LONGEST_TITLE = 200;

/** Of a session that nobody prompted, such as one of which only a subagent's file is left. */
function taskOf(index: LogIndex, session: number): string {
  const [first] = index.sessions.rowsOf(session);
  const body = first === undefined ? undefined : index.step(first)?.body;
  return body?.type === 'turn' ? redact(body.task ?? body.trigger ?? '') : '';
}

function titleOf(body: Body, prompt: string): string {
  const title =
    (body.type === 'session' && body.title) ||
    prompt
      .trim()
      .slice(0, LONGEST_TITLE * 4)
      .replace(/\s+/g, ' ');
  return title.length > LONGEST_TITLE
    ? `${title.slice(0, LONGEST_TITLE - 1).replace(/[\ud800-\udbff]$/, '')}…`
    : title;
}

/** `step` is the session's own. A long title is cut, so mask that first. */
export function summaryOf(index: LogIndex, session: number, step: Step): SessionSummary {
  const rows = index.sessions.rowsOf(session);
  const microDollars = step.body.type === 'run' ? step.body.budget?.microDollars.used : undefined;
  const isTimed = index.hasOwnTime(session);
  return {
    id: step.id,
    run_id: step.session!,
    title: titleOf(step.body, step.prompt || taskOf(index, session)),
    agent: step.actor || step.format,
    project: (step.body.type === 'session' && step.body.folder) || null,
    branch: (step.body.type === 'session' && step.body.branch) || null,
    created_at: isTimed ? step.at! : null,
    duration_ms: isTimed ? index.quantity('latency')(session)! : null,
    turns: index.quantity('turns')(session) ?? 0,
    tool_calls: index.quantity('calls')(session) ?? 0,
    failed: countWhere(rows, index.stateTest('failed')),
    signals: signalFigures(index, rows).signals,
    ...tokenFigures(index, rows),
    cost_usd: microDollars === undefined ? costOf(index, rows) : microDollars / 1e6,
  };
}

export function sessionRowAt(index: LogIndex, session: number, step = index.require(session)): SessionRow {
  return {
    ...summaryOf(index, session, step),
    verdict: index.verdictOf(session),
    labels: labelsAt(index, session).map(asStored),
  };
}
