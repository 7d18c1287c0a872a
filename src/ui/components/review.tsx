import { Box } from 'ink';
import type { ReactNode } from 'react';
import { spread } from '../../text/line.ts';
import type { ReviewModel } from '../frame.ts';
import { Lines } from './lines.tsx';
import { Preview } from './list.tsx';
import { Pane } from './pane.tsx';

/** The notes, the tags or the disputes, with the selected entry beside them or under them. */
export function Review({ model }: { model: ReviewModel }): ReactNode {
  const { title, tally, lines, size, preview } = model;
  return (
    <Pane title={(room) => spread(title, tally, room)}>
      <Box flexDirection={preview?.side === 'right' ? 'row' : 'column'} flexGrow={1}>
        <Box flexDirection="column" flexShrink={0} width={size.width} height={size.height}>
          <Lines lines={lines} width={size.width} />
        </Box>
        {preview && <Preview model={preview} />}
      </Box>
    </Pane>
  );
}
