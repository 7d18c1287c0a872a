import { printExplanation, withExplanation } from '../cli/commands/why.ts';
import { startAtCauses } from './actions/explaining.ts';
import { canDraw, sitAt, type ScreenOptions } from './sitting.ts';

export function run(operands: string[], options: ScreenOptions): Promise<void> {
  return withExplanation(operands, options, async (explanation, store) => {
    if (!canDraw() || options.json || explanation.causes.length === 0)
      return printExplanation(explanation, options);
    await sitAt(store, { ...options, start: (parts) => startAtCauses(parts, explanation) });
  });
}
