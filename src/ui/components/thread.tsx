import type { ReactNode } from 'react';
import { shortId } from '../../render/row.ts';
import { grouped } from '../../text/format.ts';
import { gap, joined, span, spread, type Line } from '../../text/line.ts';
import { oneLine } from '../../text/visible.ts';
import type { ThreadModel } from '../frame.ts';
import { Lines } from './lines.tsx';
import { Pane, type ViewProps } from './pane.tsx';

const GONE = [[], [gap(3), span('The entry is no longer in the log. Esc goes back.', 'dim')]];

function titleOf({ subject, name, title, step, steps }: ThreadModel, width: number): Line {
  const place = `${grouped(step)}/${grouped(steps)}`;
  if (subject !== 'issue')
    return spread([span(`${subject} ${shortId(name)}`, 'accent')], [span(place, 'dim')], width);
  return spread(
    joined([span(name, 'accent'), span(oneLine(title), 'bold')], gap(2)),
    [span(`as logged, not its current state · ${place}`, 'dim')],
    width,
  );
}

/** An issue's or a run's story, oldest first. */
export function Thread({ model, width }: ViewProps<ThreadModel>): ReactNode {
  return (
    <Pane title={(room) => titleOf(model, room)}>
      <Lines lines={model.steps === 0 ? GONE : model.lines} width={width} />
    </Pane>
  );
}
