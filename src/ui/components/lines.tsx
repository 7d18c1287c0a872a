import { Box, Text } from 'ink';
import { memo, use, type ReactNode } from 'react';
import { truncate, type Line } from '../../text/line.ts';
import { paint, type Look } from '../../text/paint.ts';
import { insetOf } from '../geometry.ts';
import { LookContext, useFrame } from './context.ts';

/** An empty `<Text>` would take no line. */
const Painted = memo(({ text }: { text: string }): ReactNode => <Text wrap="truncate">{text || ' '}</Text>);

/** A line that is the same object from frame to frame is painted once. */
const paintings = new WeakMap<Line, { width: number; look: Look; text: string }>();

function painted(line: Line, width: number, look: Look): string {
  const known = paintings.get(line);
  if (known?.width === width && known.look === look) return known.text;
  const text = paint(truncate(line, width), look);
  paintings.set(line, { width, look, text });
  return text;
}

/** Lines in their tones, cut to a width. They share one `<Text>`, which Ink lays out much faster than one for each. */
export function Lines({ lines, width }: { lines: readonly Line[]; width: number }): ReactNode {
  const look = use(LookContext);
  return (
    <Box flexDirection="column" flexShrink={0}>
      {lines.length > 0 && <Painted text={lines.map((line) => painted(line, width, look)).join('\n')} />}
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
