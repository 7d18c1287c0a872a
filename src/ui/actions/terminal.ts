import type { Departure } from '../host.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import type { Actions } from './action.ts';

export function terminalActions({
  host,
  store,
  typedAhead,
}: Uses<'host' | 'store' | 'typedAhead'>): Actions<'repaint' | 'suspend' | 'quit' | 'openDemo'> {
  function leave(departure: Departure): void {
    typedAhead.discard();
    host.leave(departure);
  }

  return {
    repaint: () => host.repaint(),
    suspend: () => host.suspend(),
    quit: () => leave('quit'),
    openDemo() {
      if (store.index.rowCount > 0) throw new Refusal("Quit and run 'auditlens demo' for the demo");
      leave('demo');
    },
  };
}
