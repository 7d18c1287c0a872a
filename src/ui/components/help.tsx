import { Box } from 'ink';
import type { ReactNode } from 'react';
import { span } from '../../text/line.ts';
import type { HelpModel } from '../frame.ts';
import { Lines } from './lines.tsx';
import { scrollingTitle } from './menu.tsx';
import { Pane, type ViewProps } from './pane.tsx';

/** The keys and the query terms, in as many columns as fit. */
export function Help({ model: { columns, hasMore }, width }: ViewProps<HelpModel>): ReactNode {
  const each = Math.max(1, Math.floor((width - 4) / columns.length) - 1);
  return (
    <Pane title={(room) => scrollingTitle([span('Help', 'accent')], hasMore, room)}>
      <Box paddingLeft={2} columnGap={1}>
        {columns.map((lines, at) => (
          <Box key={at} flexDirection="column" flexShrink={0} width={each}>
            <Lines lines={lines} width={each} />
          </Box>
        ))}
      </Box>
    </Pane>
  );
}
