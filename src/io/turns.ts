import { setImmediate as nextTurn } from 'node:timers/promises';

/** Work that yields wherever it may be paused. */
export type Work<Result> = Generator<void, Result>;

export const TURN_MS = 15;
/** A loop over rows may be paused after this many. */
export const ROWS_A_TURN = 10_000;

export function atOnce<Result>(work: Work<Result>): Result {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

/** Pauses now and then, so that keys are answered in between. */
export async function inTurns<Result>(work: Work<Result>): Promise<Result> {
  for (let pausedAt = performance.now(); ;) {
    const { done, value } = work.next();
    if (done) return value;
    if (performance.now() - pausedAt < TURN_MS) continue;
    await nextTurn();
    pausedAt = performance.now();
  }
}

/** A result, after which the work may be paused. */
export function* pass<Result>(result: Result): Work<Result> {
  yield;
  return result;
}
