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
    const standingCloses = new Map<string, number>();
    for (const record of changes) {
      const issue = log.valueOf('issue', record);
      const close = standingCloses.get(issue);
      const closesIt = log.valueOf('to', record).toLowerCase() === 'closed';
      if (closesIt) standingCloses.set(issue, record);
      else standingCloses.delete(issue);
      if (close === undefined) continue;
      yield {
        records: [close],
        evidence: () =>
          `${closesIt ? 'closed again' : 'reopened'} ${duration(log.timeOf(record) - log.timeOf(close))} later`,
      };
    }
  },
};
