import type { Problem } from '../../model/errors.ts';
import type { Batch, Input, Source, StoreFormat } from '../format.ts';
import { deriveRun } from './run.ts';
import { holdsEvents, isCliOutput, openDatabase, openPages, type RunStore } from './run-store.ts';
import { BEARAGENT, stepsOf } from './steps.ts';

const BATCH_STEPS = 60;

/** `betters` are the stores whose word on a run is taken before this one's. */
function runSource(store: RunStore, betters: readonly RunStore[]): Source {
  const marks = new Map<string, number>();
  const flaws = new Map<string, Problem>();
  return {
    revises: true,
    *read() {
      let batch: Batch | undefined;
      for (const [runId, mark, progress] of store.changedRuns()) {
        if (marks.get(runId) === mark || betters.some((better) => better.runsStartingWith(runId).length > 0))
          continue;
        const path = store.pathOf(runId);
        if (batch && (batch.path !== path || batch.steps.length >= BATCH_STEPS)) {
          yield batch;
          batch = undefined;
        }
        const run = deriveRun(store.history(runId));
        marks.set(runId, mark);
        if (run.flaw) flaws.set(runId, { path, message: `run ${runId} is incomplete: ${run.flaw.message}` });
        else flaws.delete(runId);
        batch = { path, progress, steps: [...(batch?.steps ?? []), ...stepsOf(run)] };
      }
      if (batch) yield batch;
    },
    pendingProblems: () => [...store.problems, ...flaws.values()],
    isReplaced: store.isReplaced,
    folders: () => store.folders,
    close: store.close,
  };
}

/** Each database is a store, and all the pages together are one. */
export async function openRunStores(inputs: readonly Input[]): Promise<RunStore[]> {
  const pages = inputs.flatMap((input) => (input.type === 'json' ? input.file : []));
  const databases = await Promise.all(
    inputs.flatMap((input) => (input.type === 'sqlite' ? openDatabase(input.path) : [])),
  );
  return pages.length > 0 ? [...databases, openPages(pages)] : databases;
}

export const bearAgent: StoreFormat = {
  type: 'store',
  id: BEARAGENT,
  holds: 'BearAgent events',
  recognises: (input) =>
    input.type === 'sqlite'
      ? holdsEvents(input.tables)
      : input.type === 'json' && input.sample.some(isCliOutput),
  open: async (inputs) =>
    (await openRunStores(inputs)).map((store, at, all) => runSource(store, all.slice(0, at))),
};
