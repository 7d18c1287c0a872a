import type { PromptModel } from '../frame.ts';
import type { PromptScope } from '../keys/binding.ts';
import type { ActionName } from '../keys/table.ts';
import type { Outcome, Press } from '../state/press.ts';
import type { Direction } from '../state/walk.ts';

/** What takes typed text: the keys that the key table does not bind. */
export interface Typist {
  takes: (key: string) => boolean;
  type: (press: Press) => void;
}

/** A question that has the keys until it is answered. It stays open, with its text, if an answer throws. */
export interface Prompt extends Partial<Typist> {
  readonly scope: PromptScope;
  /** The query is edited where it stands, under the header. */
  readonly isQuery?: boolean;
  /** Its own words for some actions, for the footer. */
  readonly words: Partial<Record<ActionName, string>>;
  model: (width: number) => PromptModel;
  submit: (press: Press) => Outcome;
  cancel: () => Outcome;
  agree?: () => Outcome;
  complete?: (direction: Direction) => Outcome;
}
