import type { Departure } from '../host.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import type { Actions } from './action.ts';

export function terminalActions({
  host,
  store,
  typedAhead,
  messages,
}: Uses<'host' | 'store' | 'typedAhead' | 'messages'>): Actions<
  'toggleMouse' | 'repaint' | 'suspend' | 'quit' | 'openDemo' | 'openTranscripts'
> {
  function leave(departure: Departure): void {
    typedAhead.discard();
    host.leave(departure);
  }

  return {
    toggleMouse() {
      host.reportsClicks = !host.reportsClicks;
      messages.say(
        host.reportsClicks
          ? 'Rows and tabs can be clicked; hold Shift to select text'
          : 'The mouse selects text again',
      );
    },
    repaint: () => host.repaint(),
    suspend: () => host.suspend(),
    quit: () => leave('quit'),
    openTranscripts() {
      if (store.options.transcripts) throw new Refusal("This project's transcripts are open already");
      if (store.index.rowCount > 0 || store.hasOpenPipe)
        throw new Refusal('Quit and run again with --transcripts for those');
      leave('transcripts');
    },
    openDemo() {
      if (store.index.rowCount > 0) throw new Refusal("Quit and run 'auditlens demo' for the demo");
      leave('demo');
    },
  };
}
