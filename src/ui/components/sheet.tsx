import type { ReactNode } from 'react';
import { spread } from '../../text/line.ts';
import type { SheetModel } from '../sheet-model.ts';
import { Lines } from './lines.tsx';
import { Pane, type ViewProps } from './pane.tsx';

export function Sheet({ model: { heading, place, lines }, width }: ViewProps<SheetModel>): ReactNode {
  return (
    <Pane title={(room) => spread(heading, place, room)}>
      <Lines lines={lines} width={width} />
    </Pane>
  );
}
