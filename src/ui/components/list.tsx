import { Box } from 'ink';
import type { ReactNode } from 'react';
import type { ListModel, PreviewModel } from '../frame.ts';
import { previewTitle, tableRows } from '../rows/list.ts';
import { queryRow } from '../rows/query.ts';
import { Lines } from './lines.tsx';
import { Pane, SidePane, type ViewProps } from './pane.tsx';

export function Preview({ model }: { model: PreviewModel }): ReactNode {
  const lines = <Lines lines={[previewTitle(model), ...model.lines]} width={model.width + 1} />;
  return model.side === 'right' ? <SidePane>{lines}</SidePane> : <Box paddingLeft={1}>{lines}</Box>;
}

/** The rows, with the selected entry beside them or under them. */
export function List({ model, width }: ViewProps<ListModel>): ReactNode {
  const { remarks, table, size, preview } = model;
  return (
    <Pane title={(room) => queryRow(model, room)}>
      {remarks.length > 0 && <Lines lines={remarks} width={width} />}
      <Box flexDirection={preview?.side === 'right' ? 'row' : 'column'} flexGrow={1}>
        <Box flexDirection="column" flexShrink={0} width={size.width} height={size.height}>
          <Lines lines={tableRows(table, size.width)} width={size.width} />
        </Box>
        {preview && <Preview model={preview} />}
      </Box>
    </Pane>
  );
}
