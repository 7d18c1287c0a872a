import { isFailed, type Run, type Step } from '../../model/step.ts';
import { heldTurnOf, roundsOf } from '../messages/rounds.ts';
import { setupOf } from '../messages/setup.ts';
import { activitiesOf, millisFrom, timeOf, type Activity } from './activities.ts';
import { inputOf, offeredBy } from './content.ts';
import { agentOf, answerOf, conversationOf, questionOf } from './dialects.ts';
import { ancestorsOf, isShown, toolAbove, type Node } from './tree.ts';

export const OPEN_TELEMETRY = 'otel';

const firstOf = (nodes: readonly Node[], read: (node: Node) => string): string =>
  nodes.map(read).find(Boolean) ?? '';

function summaryOf({ body, status = '', durationMs }: Activity): Run['activities'][number] {
  const name = body.type === 'tool-call' ? body.tool : body.type === 'retrieval' ? 'retrieval' : 'model';
  return { name, status, durationMs };
}

/** An error is repeated on every span above it, and belongs to the run only where no step has it. */
function outcomeOf(outer: readonly Node[], activities: readonly Activity[]): Pick<Step, 'status' | 'error'> {
  const error = outer.find((node) => node.error)?.error;
  if (!error) return { status: 'succeeded' };
  const isTold = (step: Activity): boolean =>
    isFailed(step) &&
    (step === activities.at(-1) || (step.error !== undefined && error.includes(step.error)));
  return activities.some(isTold) ? { status: 'aborted' } : { status: 'failed', error };
}

function runOf(trace: string, nodes: readonly Node[], activities: readonly Activity[]): Activity {
  const shown = nodes.filter(isShown);
  const opener = shown.find((node) => node.role === 'model' && !toolAbove(node));
  const outer = [...ancestorsOf(opener ?? shown[0]!)].toReversed();
  const frames = outer.filter(({ role }) => role === 'frame');
  const input = opener ? inputOf(opener) : [];
  const rounds = roundsOf(input).map(heldTurnOf);
  const current = rounds.pop();
  const last = activities.findLast(({ body, subagent }) => body.type === 'model-call' && !subagent);
  const isAnswer = last?.body.type === 'model-call' && !last.body.proposedCalls;
  const isWhole = nodes.some(({ parent }) => parent === '');
  const timed = [...outer.filter(({ role }) => role), ...shown];
  const start = nodes.find((node) => timed.includes(node) && node.start !== undefined)?.start;
  const end = timed.reduce((latest, { end: own = 0n }) => (own > latest ? own : latest), 0n);
  return {
    id: trace,
    at: timeOf(start),
    durationMs: millisFrom(start, end),
    model: last?.model,
    // In an application that retrieves, what the model gets is a filled template and not what the person typed.
    prompt: firstOf(frames, questionOf) || current?.prompt,
    response: (isAnswer && last.response) || firstOf(frames, answerOf),
    ...outcomeOf([...outer, opener ?? shown[0]!], activities),
    ...(!isWhole && !outer.some((node) => node.error) && { status: 'incomplete' }),
    body: {
      type: 'run',
      ...setupOf(input, opener && offeredBy(opener)),
      incomplete: isWhole ? undefined : 'its root span is missing',
      earlier: rounds.length > 0 ? rounds : undefined,
      resumed: current?.calls,
      activities: activities.map(summaryOf),
      artifacts: [],
      provenance: { trace, conversation: firstOf(nodes, conversationOf), service: shown[0]!.service },
    },
    details: { conversation_id: firstOf(nodes, conversationOf) || undefined },
  };
}

/** A run and its activities, or nothing for a trace that has no model, tool or retrieval in it. */
export function stepsOf(trace: string, nodes: readonly Node[]): Step[] {
  const activities = activitiesOf(trace, nodes);
  if (activities.length === 0) return [];
  const actor = firstOf(nodes, agentOf) || nodes.find(isShown)!.service || undefined;
  return [runOf(trace, nodes, activities), ...activities].map((step) =>
    Object.assign(step, { format: OPEN_TELEMETRY, session: trace, actor }),
  );
}
