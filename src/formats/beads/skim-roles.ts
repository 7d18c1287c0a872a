// What a string is to the index. A name is part of a line's shape, and a text is not.
export const TEXT = 0;
export const NAME = 1;
export const REASON = 2;
export const INPUT = 3;
export const ID = 4;
export const TIME = 5;
export const ISSUE = 6;
export const TARGET = 7;

// What stands in a shape for a value that is left out.
export const EMPTY = 1;
export const SOME_TEXT = 2;
export const NO_REASON = 3;
export const A_NUMBER = 4;
