import { flawIn } from '../../formats/bearagent/events.ts';
import { reportFailure } from '../io.ts';
import { answerAbout, RunFailure, type RunOptions } from '../bearagent.ts';

export interface EventsOptions extends RunOptions {
  afterSequence: string;
  limit: string;
}

const MOST_EVENTS = 10_000;
/** BearAgent's exit code for a bad option. */
const USAGE_ERROR = 2;

export async function run([runId]: string[], options: EventsOptions): Promise<void> {
  const [after, limit] = [options.afterSequence, options.limit].map((text) =>
    /^\d{1,15}$/.test(text) ? Number(text) : NaN,
  ) as [number, number];
  if (Number.isNaN(after)) return reportFailure('--after-sequence takes a whole number from 0', USAGE_ERROR);
  if (!(limit >= 1 && limit <= MOST_EVENTS))
    return reportFailure(`--limit takes a number from 1 to ${MOST_EVENTS}`, USAGE_ERROR);

  await answerAbout('events', runId!, options, (store, id) => {
    const { events, lastSequence } = store.history(id, { after, limit, whole: true });
    // Saved pages may stop anywhere; that is no gap as long as they hold the start of what was asked for.
    const pageEnd =
      lastSequence === Infinity && events.length > 0
        ? after + events.length
        : Math.min(lastSequence, after + limit);
    const flaw = flawIn({ events, lastSequence: pageEnd }, after);
    if (flaw) throw new RunFailure(flaw);
    const next = events.at(-1)?.sequence ?? after;
    const hasMore = next < lastSequence;
    return {
      result: {
        run_id: id,
        after_sequence: after,
        limit,
        events,
        next_after_sequence: next,
        has_more: hasMore,
      },
      lines: [
        `Run ID: ${id}`,
        `Events after ${after}: ${events.length} (next=${next}, has_more=${hasMore})`,
        ...events.map(
          (event) =>
            `${event.sequence} ${event.occurred_at.replace(/Z$/, '+00:00')} ${event.event_type} v${event.schema_version}`,
        ),
      ],
    };
  });
}
