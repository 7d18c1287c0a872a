import { Box, Text } from 'ink';
import { memo, use, type ReactNode } from 'react';
import { truncate, type Line } from '../../text/line.ts';
import { paint } from '../../text/paint.ts';
import { insetOf } from '../geometry.ts';
import { LookContext, useFrame } from './context.ts';

/** An empty `<Text>` would take no line. */
const Painted = memo(({ text }: { text: string }): ReactNode => <Text wrap="truncate">{text || ' '}</Text>);

/** One line in its tones, cut to a width. */
export function Row({ line, width }: { line: Line; width: number }): ReactNode {
  return <Painted text={paint(truncate(line, width), use(LookContext))} />;
}

/** They share one `<Text>`, which Ink lays out much faster than one for each. */
export function Lines({ lines, width }: { lines: readonly Line[]; width: number }): ReactNode {
  const look = use(LookContext);
  return (
    <Box flexDirection="column" flexShrink={0}>
      {lines.length > 0 && (
        <Painted text={lines.map((line) => paint(truncate(line, width), look)).join('\n')} />
      )}
    </Box>
  );
}

/** Lines across the screen, inside its margins. They are made for the width that is left. */
export function Bar({ children: linesFor }: { children: (width: number) => readonly Line[] }): ReactNode {
  const { margin, width } = insetOf(useFrame((frame) => frame.size.width));
  return (
    <Box flexDirection="column" flexShrink={0} paddingLeft={margin}>
      <Lines lines={linesFor(width)} width={width} />
    </Box>
  );
}
