import { Box } from 'ink';
import { memo, type ReactNode } from 'react';
import type { RowStyle } from '../../render/row.ts';
import type { ListModel, RowModel } from '../frame.ts';
import { GUTTER_CELLS } from '../geometry.ts';
import { entryRow } from '../rows/entry.ts';
import { queryRow } from '../rows/query.ts';
import { sessionRows } from '../rows/session.ts';
import { Lines, Row } from './lines.tsx';
import { Pane, SidePane, type ViewProps } from './pane.tsx';

const Entry = memo(({ style, ...row }: RowModel & { style: RowStyle }): ReactNode => (
  <Row line={entryRow(row, style)} width={GUTTER_CELLS + style.width} />
));

/** The rows, newest first, with the selected entry beside them or under them. */
export function List({ model, width }: ViewProps<ListModel>): ReactNode {
  const { query, remarks, table, size, preview } = model;
  return (
    <Pane title={(room) => queryRow(query, room)}>
      <Lines lines={remarks} width={width} />
      <Box flexDirection={preview?.side === 'right' ? 'row' : 'column'} flexGrow={1}>
        <Box flexDirection="column" flexShrink={0} width={size.width} height={size.height}>
          {table.unit === 'sessions' ? (
            <Lines lines={sessionRows(table, size.width)} width={size.width} />
          ) : (
            table.rows.map((row) => <Entry key={row.id} {...row} style={table.style} />)
          )}
        </Box>
        {preview && (
          <SidePane side={preview.side}>
            <Lines lines={preview.lines} width={width - 1} />
          </SidePane>
        )}
      </Box>
    </Pane>
  );
}
