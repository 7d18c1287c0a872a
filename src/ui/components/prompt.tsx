import { Box } from 'ink';
import type { ReactNode } from 'react';
import { lineWidth } from '../../text/line.ts';
import { cellWidth } from '../../text/width.ts';
import { clamp, TOP_LINES } from '../geometry.ts';
import { fieldRow } from '../rows/field.ts';
import { suggestionLines } from '../rows/suggestions.ts';
import { useFrame } from './context.ts';
import { Bar, Lines } from './lines.tsx';

const LEAST_WIDTH = 20;

/** Lies over the rows, under the part of the query that it would replace. */
function Completions(): ReactNode {
  const field = useFrame(({ view }) => (view.type === 'list' ? view.query.field : undefined));
  const room = useFrame((frame) => field && frame.room);
  if (!field?.suggestions || !room || room.width < LEAST_WIDTH) return null;
  const lines = suggestionLines(field.suggestions, room.width).slice(0, room.height);
  const width = lineWidth(lines[0]!);
  const start = cellWidth(field.text.slice(0, field.suggestions.start));
  return (
    <Box position="absolute" top={TOP_LINES} left={clamp(start + 1, 0, room.width - width)}>
      <Lines lines={lines} width={width} />
    </Box>
  );
}

export function Prompt(): ReactNode {
  const prompt = useFrame((frame) => frame.prompt);
  if (!prompt) return <Completions />;
  return <Bar>{(width) => (prompt.type === 'field' ? [fieldRow(prompt.field, width)] : prompt.lines)}</Bar>;
}
