import { isClose, isReopening } from '../model/change.ts';
import { duration } from '../text/format.ts';
import type { Signal } from './signal.ts';

export const didNotHold: Signal = {
  help: 'a close of an issue that was later reopened or closed again',
  weight: 4,
  cue: {
    on: 'change',
    of: ({ body, issues }) => issues !== undefined && (isClose(body) || isReopening(body)),
  },
  *among(changes, log) {
    const standingCloses = new Int32Array(log.issueCount()).fill(-1);
    for (const record of changes) {
      const issue = log.issueOf(record);
      const close = standingCloses[issue]!;
      const closesIt = log.isClose(record);
      standingCloses[issue] = closesIt ? record : -1;
      if (close < 0) continue;
      yield {
        records: [close],
        evidence: () =>
          `${closesIt ? 'closed again' : 'reopened'} ${duration(log.timeOf(record) - log.timeOf(close))} later`,
      };
    }
  },
};
