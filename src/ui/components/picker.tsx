import type { ReactNode } from 'react';
import { grouped } from '../../text/format.ts';
import { fit, gap, highlight, lineWidth, selected, span, spread, type Line } from '../../text/line.ts';
import { escapeRegExp, oneLine } from '../../text/visible.ts';
import type { OptionModel, PickerModel } from '../frame.ts';
import { fieldLabel, typedText } from '../rows/field.ts';
import { Lines } from './lines.tsx';
import { Pane, type ViewProps } from './pane.tsx';

const NOTHING = [[], [gap(3), span('Nothing to choose.', 'dim')]];

function titleOf({ field, matches, total }: PickerModel, width: number): Line {
  const label = fieldLabel(field, width - 12);
  return spread(
    [...label, ...typedText(field, width - lineWidth(label) - 16)],
    [span(`${grouped(matches)} of ${grouped(total)}`, 'dim')],
    width,
  );
}

const countOf = ({ count }: OptionModel): string => (count === undefined ? '' : `${grouped(count)}  `);

function optionRows({ options, field }: PickerModel, width: number): Line[] {
  const widest = (cells: (option: OptionModel) => number): number => Math.max(...options.map(cells));
  const nameWidth = Math.min(
    Math.floor(width / 2),
    widest(({ name }) => lineWidth([span(name)])),
  );
  const countWidth = widest((option) => countOf(option).length);
  const typed = field.text.trim();
  const pattern = typed ? new RegExp(escapeRegExp(typed), 'gi') : undefined;
  return options.map((option) => {
    const note = span(oneLine(option.note.slice(0, width * 2)), 'dim');
    const line = [
      span(countOf(option).padStart(countWidth), 'name'),
      ...highlight([...fit([span(option.name)], nameWidth), gap(2), note], pattern),
    ];
    return option.isSelected ? [span('▸ ', 'accent'), ...selected(fit(line, width - 3))] : [gap(2), ...line];
  });
}

/** A list to choose from, narrowed by typing. */
export function Picker({ model, width }: ViewProps<PickerModel>): ReactNode {
  return (
    <Pane title={(room) => titleOf(model, room)}>
      <Lines lines={model.matches === 0 ? NOTHING : optionRows(model, width)} width={width} />
    </Pane>
  );
}
