import { Box } from 'ink';
import { memo, use, type ReactNode } from 'react';
import type { RowStyle } from '../../render/row.ts';
import { borderColour } from '../../text/theme.ts';
import type { ListModel, RowModel } from '../frame.ts';
import { entryRow, GUTTER_CELLS } from '../rows/entry.ts';
import { queryRow } from '../rows/query.ts';
import { LookContext } from './context.ts';
import { Lines, Row } from './lines.tsx';
import { Pane, type ViewProps } from './pane.tsx';

const Entry = memo(({ style, ...row }: RowModel & { style: RowStyle }): ReactNode => (
  <Row line={entryRow(row, style)} width={GUTTER_CELLS + style.width} />
));

function Preview({ model, width }: ViewProps<NonNullable<ListModel['preview']>>): ReactNode {
  const isBeside = model.side === 'right';
  return (
    <Box
      flexDirection="column"
      flexGrow={1}
      marginLeft={isBeside ? 1 : 0}
      paddingLeft={1}
      borderStyle={use(LookContext).ascii ? 'classic' : 'single'}
      borderColor={borderColour(use(LookContext))}
      borderLeft={isBeside}
      borderTop={!isBeside}
      borderRight={false}
      borderBottom={false}
    >
      <Lines lines={model.lines} width={width - 1} />
    </Box>
  );
}

/** The rows, newest first, with the selected entry beside them or under them. */
export function List({ model, width }: ViewProps<ListModel>): ReactNode {
  const { query, remarks, rows, rowStyle, size, preview } = model;
  return (
    <Pane title={(room) => queryRow(query, room)}>
      <Lines lines={remarks} width={width} />
      <Box flexDirection={preview?.side === 'right' ? 'row' : 'column'} flexGrow={1}>
        <Box flexDirection="column" flexShrink={0} width={size.width} height={size.height}>
          {rows.map((row) => (
            <Entry key={row.id} {...row} style={rowStyle} />
          ))}
        </Box>
        {preview && <Preview model={preview} width={width} />}
      </Box>
    </Pane>
  );
}
