import { grouped } from '../../text/format.ts';
import { fit, gap, lineWidth, selected, span, type Line } from '../../text/line.ts';
import { oneLine } from '../../text/visible.ts';
import { wrap } from '../../text/wrap.ts';
import type { Suggestions } from '../sheet-model.ts';

const WIDEST = 100;

/** The list that hangs from the query, with its border. Its lines are of one width, which is at most `room`. */
export function suggestionLines({ options, remark }: Suggestions, room: number): Line[] {
  const most = Math.min(WIDEST, room) - 4;
  const widest = (texts: string[]): number => Math.max(0, ...texts.map((text) => lineWidth([span(text)])));
  const counts = options.map(({ count }) => (count === undefined ? '' : `  ${grouped(count)}`));
  const nameWidth = Math.min(widest(options.map(({ name }) => name)), most - widest(counts));
  const lines = [
    ...options.map(({ name, note }, at): Line => [
      ...fit([span(name)], nameWidth),
      span(counts[at]!.padStart(widest(counts)), 'name'),
      span(note && `  ${oneLine(note.slice(0, WIDEST))}`, 'dim'),
    ]),
    ...(remark ? wrap([span(remark, 'dim')], Math.max(2, most)) : []),
  ];
  const width = Math.min(most, Math.max(...lines.map(lineWidth)));
  const side = span('│', 'dim');
  const bordered = lines.map((line, at) => {
    const padded = [gap(1), ...fit(line, width), gap(1)];
    return [side, ...(options[at]?.isSelected ? selected(padded) : padded), side];
  });
  return [...bordered, [span(`└${'─'.repeat(width + 2)}┘`, 'dim')]];
}
