import { Box } from 'ink';
import { use, type ReactNode } from 'react';
import type { Line } from '../../text/line.ts';
import { borderColour } from '../../text/theme.ts';
import { LookContext, useFrame } from './context.ts';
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

/** A second pane, behind a line, in the room that the first leaves. */
export function SidePane({ children }: { children: ReactNode }): ReactNode {
  return (
    <Box
      flexDirection="column"
      flexGrow={1}
      marginLeft={1}
      paddingLeft={1}
      borderStyle={use(LookContext).ascii ? 'classic' : 'single'}
      borderColor={borderColour(use(LookContext))}
      borderTop={false}
      borderRight={false}
      borderBottom={false}
    >
      {children}
    </Box>
  );
}

/** What a view's component is given: its part of the frame, and the width of the screen. */
export interface ViewProps<Model> {
  model: Model;
  width: number;
}
