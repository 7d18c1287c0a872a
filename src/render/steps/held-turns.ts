import { heldCallsIn } from '../../model/exchange.ts';
import type { HeldTurn, Run, Step, Turn } from '../../model/step.ts';
import { span } from '../../text/line.ts';
import { content, line, markdown, section, type Block } from '../document.ts';
import { heldCallBlocks } from './tool-call.ts';

const heldBlocks = (step: Step, { prompt, calls, response }: HeldTurn): Block[] => [
  ...content(prompt && `> ${prompt}`, 'bold'),
  ...heldCallsIn(step, calls).flatMap((call) => [...markdown(call.body.remark), ...heldCallBlocks(call)]),
  ...markdown(response),
];

/** A turn's answer, beside the one that it was preferred to. */
export const pairBlock = (step: Step<Turn>): Block => ({
  type: 'columns',
  columns: [
    [line([span('Chosen', 'good')]), ...markdown(step.response)],
    [line([span('Rejected', 'bad')]), ...heldBlocks(step, step.body.rejected ?? {})],
  ],
});

export function earlierSections(step: Step<Run>): Block[] {
  const { earlier = [], resumed } = step.body;
  return [
    ...section(
      'Earlier in the conversation',
      earlier.flatMap((turn) => heldBlocks(step, turn)),
    ),
    ...section('Calls already made for this prompt', heldBlocks(step, { calls: resumed })),
  ];
}
