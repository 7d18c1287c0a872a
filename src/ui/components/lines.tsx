import { Box, Transform } from 'ink';
import { memo, use, type ReactNode } from 'react';
import { truncate, type Line } from '../../text/line.ts';
import { paint, type Look } from '../../text/paint.ts';
import { insetOf } from '../geometry.ts';
import { LookContext, useFrame } from './context.ts';

/**
 * Ink parses and measures a text again whenever it changes, and then lays out the screen. So it is given blanks, which
 * change only in number, and the lines take their place as it draws.
 */
const Painted = memo(
  ({ texts }: { texts: readonly string[] }): ReactNode => (
    <Transform transform={(_, at) => texts[at]!}>{' \n'.repeat(texts.length).slice(0, -1)}</Transform>
  ),
  ({ texts: before }, { texts }) =>
    before.length === texts.length && texts.every((text, at) => text === before[at]),
);

/** A line that is the same object from frame to frame is painted once. */
const paintings = new WeakMap<Line, { width: number; look: Look; text: string }>();

function painted(line: Line, width: number, look: Look): string {
  const known = paintings.get(line);
  if (known?.width === width && known.look === look) return known.text;
  const text = paint(truncate(line, width), look);
  paintings.set(line, { width, look, text });
  return text;
}

/** Lines in their tones, cut to a width. They must fit where they are put. */
export function Lines({ lines, width }: { lines: readonly Line[]; width: number }): ReactNode {
  const look = use(LookContext);
  return (
    <Box flexDirection="column" flexShrink={0}>
      {lines.length > 0 && <Painted texts={lines.map((line) => painted(line, width, look))} />}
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
