// What stands beside a claim in its detail, so that it can be judged without leaving.

import type { LogIndex } from '../index/log-index.ts';
import { isClose, isReopening } from '../model/change.ts';
import { reasonOf } from '../model/step-text.ts';
import { duration, localTime } from '../text/format.ts';
import { dotted, span } from '../text/line.ts';
import type { Card, Mask } from './card.ts';
import { line, markdown, prose, section, typed, type Block } from './document.ts';
import { placeOf } from '../index/timeline.ts';

export const flagBlocks = ({ flags }: Card): Block[] =>
  flags.map(({ name, evidence }) => prose(`⚑ ${name}: ${evidence}`, 'warn'));

/** For a close, what its issue asked for. */
export function briefBlocks(index: LogIndex, { record, step }: Card, mask: Mask): Block[] {
  const brief = isClose(step.body) ? mask(index.briefs.get(index.valueOf('issue', record))) : undefined;
  return [
    ...section('The issue asked for', markdown(brief?.description)),
    ...section('Acceptance criteria', markdown(brief?.criteria)),
  ];
}

/** For a reopening, the close that it undid. */
export function undoneCloseBlocks(index: LogIndex, { record, step }: Card, mask: Mask): Block[] {
  if (!isReopening(step.body) || !step.issues) return [];
  const [issue, isClosed] = [index.valueOf('issue', record), index.stateTest('closed')];
  const { all } = index.timeline;
  const found = all
    .subarray(0, placeOf(all, record, index.compare))
    .findLast((other) => isClosed(other) && index.valueOf('issue', other) === issue && index.isRow(other));
  const close = found === undefined ? undefined : index.step(found);
  if (!close) return section('The close that it undid', [prose('It is not in this log.', 'dim')]);
  const [at, reason] = [index.timeOf(found!), mask(reasonOf(close))];
  const byline = dotted(
    span(mask(close.actor ?? '')),
    span(localTime(at), 'dim'),
    span(`held for ${duration(index.timeOf(record) - at)}`, 'dim'),
    span(close.id, 'dim'),
  );
  return section('The close that it undid', [
    line(byline),
    ...(reason ? typed(reason) : [prose('(no reason)', 'dim')]),
  ]);
}
