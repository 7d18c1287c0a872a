import type { Size, ViewModel } from '../frame.ts';
import type { ViewScope } from '../keys/binding.ts';
import type { Typist } from '../prompts/prompt.ts';
import type { Outcome } from '../state/press.ts';
import type { Direction, Walk } from '../state/walk.ts';

/** The state of what fills the screen between the header and the footer. Every view answers to the same few keys. */
export interface View extends Partial<Typist> {
  /** Which of the key table's keys work in it. */
  readonly scope: ViewScope;
  /** How far a page key moves. */
  readonly page: number;
  /** For a view of entries. */
  readonly walk?: Walk;
  /** Moves by some lines or rows; Infinity reaches the end. */
  move: (by: number) => void;
  /** Catches up with the log. */
  sync?: () => void;
  /** Scrolls so that what is selected is in sight in this much room, and gives what is then to be shown. */
  fit: (room: Size) => ViewModel;
  /** For a view of choices: takes the selected one. */
  choose?: () => Outcome;
  /** Selects what stands at a place in its room. True if that was selected already. */
  click?: (column: number, line: number) => boolean;
  /** For a view of text: goes to the next match, or refuses. */
  findMatch?: (direction: Direction) => Outcome;
  /** What it highlights, where that is not the list's query. */
  readonly pattern?: RegExp;
  close?: () => void;
}
