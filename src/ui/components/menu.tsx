import type { ReactNode } from 'react';
import { gap, selected, span, spread, type Line, type Span } from '../../text/line.ts';
import type { MenuModel } from '../frame.ts';
import { Lines } from './lines.tsx';
import { Pane, type ViewProps } from './pane.tsx';

/** Only plain text is reversed, since a reversed bar would read as an empty one. */
const emphasised = (part: Span): Span => (part.tone === 'plain' ? selected([part])[0]! : part);

const scrollingTitle = (heading: Line, hasMore: boolean, width: number): Line =>
  spread(heading, [span(hasMore ? 'more ↓' : '', 'dim')], width);

/** Lines to read, some of which may be chosen: the stats, or the problems. */
export function Menu({ model: { heading, hasMore, items }, width }: ViewProps<MenuModel>): ReactNode {
  const lines = items.map(({ line, isSelected }) =>
    isSelected ? [span('▸', 'accent'), ...line.map(emphasised)] : [gap(1), ...line],
  );
  return (
    <Pane title={(room) => scrollingTitle(heading, hasMore, room)}>
      <Lines lines={lines} width={width} />
    </Pane>
  );
}
