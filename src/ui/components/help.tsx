import { Box } from 'ink';
import type { ReactNode } from 'react';
import { dotted, gap, lineWidth, span, spread, type Line } from '../../text/line.ts';
import type { HelpModel } from '../frame.ts';
import { fieldRow } from '../rows/field.ts';
import { Lines } from './lines.tsx';
import { Pane, type ViewProps } from './pane.tsx';

const NOTHING = [[], [gap(3), span('No action or query term has those words.', 'dim')]];

function titleOf({ field, row, rows, hasMore }: HelpModel, width: number): Line {
  const place = dotted(row > 0 && span(`${row}/${rows}`, 'dim'), hasMore && span('more ↓', 'dim'));
  const advice = span(field.text === '' ? ' type to find an action; Enter runs it' : '', 'dim');
  return spread([...fieldRow(field, width - lineWidth(place) - 1), advice], place, width);
}

/** The keys and the query terms, in as many columns as fit. */
export function Help({ model, width }: ViewProps<HelpModel>): ReactNode {
  const columns = model.rows === 0 ? [NOTHING] : model.columns;
  const each = Math.floor(width / columns.length);
  return (
    <Pane title={(room) => titleOf(model, room)}>
      <Box>
        {columns.map((lines, at) => (
          <Box key={at} flexDirection="column" flexShrink={0} width={each}>
            <Lines lines={lines} width={each - 1} />
          </Box>
        ))}
      </Box>
    </Pane>
  );
}
