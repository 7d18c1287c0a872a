import type { ReactNode } from 'react';
import { shortId, verdictMark } from '../../render/row.ts';
import { grouped } from '../../text/format.ts';
import { gap, span, spread, type Line } from '../../text/line.ts';
import type { DetailModel } from '../frame.ts';
import { Lines } from './lines.tsx';
import { Pane, type ViewProps } from './pane.tsx';

function titleOf({ card, isRaw, marked, lines, top, hasMore }: DetailModel, width: number): Line {
  if (!card) return [];
  const name = [span('▸ ', 'accent'), span(shortId(card.step.id), 'bold'), gap(1), verdictMark(card)];
  const place = `lines ${grouped(top + 1)}-${grouped(top + lines.length)}, ${hasMore ? 'more ↓' : 'end'}`;
  return spread(
    [...name, span(isRaw ? ' raw JSON' : '', 'warn')],
    [span(marked > 0 ? `${grouped(marked)} marked  ` : '', 'warn'), span(place, 'dim')],
    width,
  );
}

/** One entry at full size. */
export function Detail({ model, width }: ViewProps<DetailModel>): ReactNode {
  const { card, top, match } = model;
  const lines = card ? model.lines : [[span('Nothing is left to show. Esc goes back.', 'dim')]];
  const pointed = lines.map((line, at) => [top + at === match ? span('▸', 'warn') : gap(1), ...line]);
  return (
    <Pane title={(room) => titleOf(model, room)}>
      <Lines lines={pointed} width={width} />
    </Pane>
  );
}
