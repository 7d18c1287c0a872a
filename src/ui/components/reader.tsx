import { Box } from 'ink';
import type { ReactNode } from 'react';
import { gap, span } from '../../text/line.ts';
import type { ReaderModel } from '../frame.ts';
import { GUTTER_CELLS, readerSplit } from '../geometry.ts';
import { contentsRow, passageRows, readerTitle, requestRow } from '../rows/reader.ts';
import { Lines } from './lines.tsx';
import { Pane, SidePane, type ViewProps } from './pane.tsx';

const GONE = [[], [gap(3), span('The session is no longer in the log. Esc goes back.', 'dim')]];

/** A session from start to end, and on a wide screen the list of its turns. */
export function Reader({ model, width }: ViewProps<ReaderModel>): ReactNode {
  const { text, contents } = readerSplit(width);
  const cells = text + GUTTER_CELLS;
  const lines = [
    requestRow(model, cells),
    ...model.passages.flatMap((passage) => passageRows(passage, text)),
  ];
  return (
    <Pane title={(room) => readerTitle(model, room)}>
      <Box flexGrow={1}>
        <Box flexDirection="column" flexShrink={0} width={cells}>
          <Lines lines={model.passages.length === 0 ? GONE : lines} width={cells} />
        </Box>
        {contents > 0 && (
          <SidePane>
            <Lines
              lines={[
                [span('Turns', 'dim')],
                ...model.contents.map((turn) => contentsRow(turn, model, contents)),
              ]}
              width={contents}
            />
          </SidePane>
        )}
      </Box>
    </Pane>
  );
}
