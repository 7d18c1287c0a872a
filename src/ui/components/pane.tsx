import { Box } from 'ink';
import type { ReactNode } from 'react';
import type { Line } from '../../text/line.ts';
import { useFrame } from './context.ts';
import { Bar } from './lines.tsx';

interface PaneProps {
  title: (width: number) => Line;
  children: ReactNode;
}

/** What every view stands in: a title, and under it the room that the header and footer leave. */
export function Pane({ title, children }: PaneProps): ReactNode {
  const height = useFrame((frame) => frame.room.height);
  return (
    <>
      <Bar>{(width) => [title(width)]}</Bar>
      <Box flexDirection="column" flexShrink={0} height={height} overflow="hidden">
        {children}
      </Box>
    </>
  );
}

/** What a view's component is given: its part of the frame, and the width of the screen. */
export interface ViewProps<Model> {
  model: Model;
  width: number;
}
