import type { Step, Turn } from '../../model/step.ts';
import { counted } from '../../text/format.ts';
import { dotted, span } from '../../text/line.ts';
import {
  content,
  errorSection,
  folded,
  line,
  markdown,
  prose,
  section,
  typed,
  type Description,
} from '../document.ts';
import { modelWithOutcome } from '../outcome.ts';
import { asideSections } from './asides.ts';
import { pairBlock } from './held-turns.ts';
import { compaction, FOLDED_PROSE_LINES, placeBlocks, setupSections } from './parts.ts';

export function describeTurn(step: Step<Turn>): Description {
  const { prompt, response, error, body } = step;
  const { callCount = 0, failedCallCount = 0 } = body;
  const work = dotted(
    span(counted(callCount, 'call'), 'dim'),
    failedCallCount > 0 && span(`${failedCallCount} failed`, 'warn'),
  );
  const cause = `(started by ${body.trigger || 'something before this transcript'})`;
  const opening = prompt ?? body.task;
  const answer = body.isUnfinished
    ? []
    : body.rejected
      ? [pairBlock(step)]
      : [...markdown(body.remark), ...markdown(response)];
  return {
    lead: [
      ...(step.subagent ? [span('subagent ', 'warn')] : []),
      ...modelWithOutcome(step),
      span(body.rejected ? ' pair' : '', 'name'),
    ],
    summary: opening || `${cause} ${response ?? ''}`,
    preface: () => compaction(body.followsCompaction),
    story: () => [
      folded(
        opening
          ? content(`${prompt ? 'Person' : 'Parent agent'}: ${opening}`, 'bold')
          : [prose(cause, 'dim')],
        FOLDED_PROSE_LINES,
      ),
    ],
    ending: () => [
      folded(
        [
          ...(answer.length > 0 ? [line([]), line([span('Answer', 'heading')])] : []),
          ...answer,
          ...content(error, 'bad'),
        ],
        FOLDED_PROSE_LINES * 2,
      ),
      ...compaction(body.endsCompacted),
    ],
    detail: () => [
      ...(callCount > 0 ? [line(work)] : []),
      ...section(
        body.task ? 'Task from the parent agent' : 'Prompt',
        opening ? (prompt ? typed : markdown)(opening) : [prose(cause, 'dim')],
      ),
      ...errorSection(error),
      ...(body.isUnfinished
        ? section('Last remark (no answer yet)', markdown(response))
        : section('Answer', answer)),
      ...asideSections(body.opening, 'with the prompt'),
      ...asideSections(body.asides, 'before the answer'),
      ...asideSections(body.closing, 'after the answer'),
      ...setupSections(body),
      ...placeBlocks(step, { title: body.title, folder: body.folder, branch: body.branch }),
    ],
  };
}
