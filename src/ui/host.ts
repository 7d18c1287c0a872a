import type { Size } from './frame.ts';

export type Departure = 'quit' | 'demo' | 'transcripts';

/** What the explorer needs of a terminal. */
export interface Host {
  readonly size: Size;
  /** Keys are still waiting for it. */
  readonly isStarting?: boolean;
  /** While it does, the terminal selects text only with Shift held. */
  reportsClicks?: boolean;
  /** Draws everything afresh, after something else has written on the screen. */
  repaint: () => void;
  /** `offered`: the terminal was asked to copy, and may or may not have. */
  copy: (text: string) => Promise<'copied' | 'offered'>;
  /** Lends the terminal to a shell command. Resolves to its exit code. */
  run: (command: string, options: { argument?: string; input?: string }) => Promise<number>;
  suspend: () => Promise<void>;
  leave: (departure: Departure) => void;
}
