import type { Parts } from '../state/parts.ts';
import type { Actions } from './action.ts';
import { answeringActions } from './answering.ts';
import { arrangingActions } from './arranging.ts';
import { correctingActions } from './correcting.ts';
import { exportingActions } from './exporting.ts';
import { findingActions } from './finding.ts';
import { foldingActions } from './folding.ts';
import { groupingActions } from './grouping.ts';
import { inspectingActions } from './inspecting.ts';
import { labellingActions } from './labelling.ts';
import { markingActions } from './marking.ts';
import { movingActions } from './moving.ts';
import { readingActions } from './reading.ts';
import { reviewingActions } from './reviewing.ts';
import { revisingActions } from './revising.ts';
import { sharingActions } from './sharing.ts';
import { switchingActions } from './switching.ts';
import { terminalActions } from './terminal.ts';
import { tracingActions } from './tracing.ts';

/** An action for every name in the key table. */
export function allActions(parts: Parts): Actions {
  const actions = {
    ...arrangingActions(parts),
    ...answeringActions(parts),
    ...correctingActions(parts),
    ...exportingActions(parts),
    ...findingActions(parts),
    ...groupingActions(parts),
    ...inspectingActions(parts),
    ...labellingActions(parts),
    ...markingActions(parts),
    ...movingActions(parts),
    ...readingActions(parts),
    ...reviewingActions(parts),
    ...revisingActions(parts),
    ...sharingActions(parts),
    ...switchingActions(parts),
    ...terminalActions(parts),
    ...tracingActions(parts),
  };
  return { ...actions, ...foldingActions(parts, actions) };
}
