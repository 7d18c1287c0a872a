import type { Mask } from '../../../render/card.ts';
import { counted } from '../../../text/format.ts';
import { dotted, gap, span, truncate, type Line } from '../../../text/line.ts';
import type { Gist } from '../../reader/gists.ts';
import { margin, type Setting } from './ledger.ts';

/** A run of calls in a line: how many, of which tools, and what they change, run and read. */
export function foldLine(
  calls: readonly Gist[],
  { isOpen, mask }: { isOpen: boolean; mask: Mask },
  setting: Setting,
): Line {
  const counts = new Map<string, number>();
  for (const { tool } of calls) counts.set(tool, (counts.get(tool) ?? 0) + 1);
  const tools = mask([...counts])
    .toSorted(([, left], [, right]) => right - left)
    .map(([tool, count]) => span(count > 1 && counts.size > 1 ? `${tool} ${count}` : tool, 'code'));
  const subjects = new Set([
    ...calls.flatMap(({ changes }) => changes),
    ...calls.flatMap(({ uses }) => uses),
  ]);
  return truncate(
    [
      ...margin(setting),
      span(`${isOpen ? '-' : '+'} ${counted(calls.length, 'call')}`, 'name'),
      gap(2),
      ...dotted(...tools),
      span(subjects.size > 0 ? `  ${mask([...subjects].slice(0, setting.width / 2)).join(', ')}` : '', 'dim'),
    ],
    setting.width,
  );
}
