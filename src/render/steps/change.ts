import { isReopening, isUnexplained } from '../../model/change.ts';
import type { Change, Step } from '../../model/step.ts';
import { span } from '../../text/line.ts';
import { folded, prose, section, typed, type Description } from '../document.ts';
import { detailsBlocks, FOLDED_PROSE_LINES } from './parts.ts';

export function describeChange(step: Step<Change>): Description {
  const { body } = step;
  const { field, from, to, reason } = body;
  const tone = isReopening(body) ? 'warn' : to === 'closed' ? 'bold' : 'plain';
  const name = field === 'status' ? '' : `${field} `;
  const explanation = reason.trim()
    ? typed(reason)
    : isUnexplained(body)
      ? [prose('(no reason)', 'warn')]
      : [];
  return {
    lead: [span(`${name}${from || 'none'} → `, 'dim'), span(to || 'none', tone)],
    summary: reason.trim() || (isUnexplained(body) ? '(no reason)' : ''),
    isBare: reason.trim() === '' || isUnexplained(body),
    story: () => [folded(explanation, FOLDED_PROSE_LINES)],
    detail: () => [...section('Reason', explanation), ...detailsBlocks(step)],
  };
}
