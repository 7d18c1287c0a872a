import type { Body, Step, StepOf } from './step.ts';

/** How a value is read off a step. With `on`, only steps of that type are asked, which is quicker too. */
export type Reading<Value> =
  | { on?: undefined; of: (step: Step) => Value }
  | { [Type in Body['type']]: { on: Type; of: (step: StepOf<Type>) => Value } }[Body['type']];

export const appliesTo = ({ on }: Reading<unknown>, type: Body['type']): boolean =>
  on === undefined || on === type;

export function read<Value>(reading: Reading<Value>, step: Step): Value | undefined {
  return appliesTo(reading, step.body.type) ? reading.of(step as never) : undefined;
}
