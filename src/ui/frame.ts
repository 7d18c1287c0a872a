// All that one frame shows. The state makes these, and the components read nothing else.
import type { SessionSummary } from '../model/session-row.ts';
import type { Order } from '../query/order.ts';
import type { Card } from '../render/card.ts';
import type { Line } from '../text/line.ts';
import type { SheetModel, Suggestions } from './sheet-model.ts';

export interface Size {
  width: number;
  height: number;
}

export type Hint = readonly [key: string, meaning: string];

export type Tab = 'sessions' | 'entries' | 'flagged' | 'disputed';

export interface TabModel {
  name: Tab;
  /** Undefined until its rows have been counted. */
  count: number | undefined;
  isActive: boolean;
}

export interface HeaderModel {
  source: string;
  /** From 0 to 1, while the log loads. */
  progress: number | undefined;
  tabs: TabModel[];
  labelled: number;
  problems: number;
  /** Undefined if nothing may be written. */
  reviewer: string | undefined;
}

export interface FieldModel {
  label: string;
  text: string;
  caret: number;
  suggestions?: Suggestions;
}

export type PromptModel = { type: 'field'; field: FieldModel } | { type: 'question'; lines: Line[] };

export interface QueryModel {
  text: string;
  /** While the query is being edited. */
  field: FieldModel | undefined;
  modes: string[];
  tally:
    | { type: 'place'; row: number; rows: number }
    | { type: 'searching'; progress: number; matches: number }
    | { type: 'matches'; matches: number; done: number; total: number };
}

/** Identical closes that stand as one row. */
export interface FoldModel {
  count: number;
  labelled: number;
  /** The verdict that all of them have. */
  verdict: Card['verdict'];
}

export interface RowModel {
  /** Undefined while the file is being rewritten under the row. */
  card: Card | undefined;
  isSelected: boolean;
  isMarked: boolean;
  /** The name of its day, if it is the first of that in sight. */
  day: string | undefined;
  /** What the list is sorted by, where that is not time. */
  value: string;
  fold: FoldModel | undefined;
}

export interface Table {
  rows: RowModel[];
  hasHeadings: boolean;
  order: Order | undefined;
  pattern: RegExp | undefined;
}

/** The widths of the columns before an entry's text. A width of 0 leaves that column out. */
export type EntryColumns = Record<'value' | 'time' | 'subject' | 'actor' | 'lead', number>;

export interface EntryStyle {
  columns: EntryColumns;
  /** The cells between columns. */
  space: number;
  width: number;
  /** What issue ids go without. */
  prefix: string;
  /** Changes go without their old values. */
  isBrief: boolean;
  /** No line names the day, so a time does. */
  isDated: boolean;
}

export interface EntryTable extends Table {
  unit: 'entries';
  /** The same object for as long as it would draw the same rows. */
  style: EntryStyle;
}

export interface SessionTable extends Table {
  unit: 'sessions';
  /** One for each row. */
  summaries: (SessionSummary | undefined)[];
  hasProjects: boolean;
  isDated: boolean;
}

export interface PreviewModel {
  side: 'right' | 'below';
  width: number;
  subject: string;
  lines: Line[];
  /** The key that shows the rest, if there is more. */
  more: string | undefined;
}

export interface ListModel {
  type: 'list';
  query: QueryModel;
  /** The selected row, from 0. */
  row: number;
  /** Lines above the rows, or in their place: what to know about the query or the log. */
  remarks: Line[];
  table: EntryTable | SessionTable;
  /** The room that the rows take. */
  size: Size;
  preview: PreviewModel | undefined;
}

export interface DetailModel {
  type: 'detail';
  card: Card | undefined;
  isRaw: boolean;
  marked: number;
  lines: Line[];
  /** How many lines there are above those shown. */
  top: number;
  hasMore: boolean;
  /** The line of the match that was jumped to. */
  match: number;
}

export interface ThreadModel {
  type: 'thread';
  subject: 'issue' | 'run';
  name: string;
  title: string;
  step: number;
  steps: number;
  lines: Line[];
}

export interface PassageModel {
  /** Its first line names a call or a run of calls, as a row does. */
  isRow: boolean;
  /** Those that are in sight. */
  lines: Line[];
  isSelected: boolean;
  isMarked: boolean;
  /** The line of the match that was jumped to. */
  pointer: number | undefined;
}

export interface TurnModel {
  /** From 1. Before the first turn it is 0, and there is no card. */
  number: number;
  card: Card | undefined;
}

export interface ReaderModel {
  type: 'reader';
  /** The agent's own id for the session. */
  name: string;
  session: Card | undefined;
  /** What a label key is for. */
  selected: Card | undefined;
  modes: string[];
  search: { text: string; steps: number } | undefined;
  turn: number;
  turns: number;
  hasMore: boolean;
  /** The turn at the top of the screen. */
  request: TurnModel;
  passages: PassageModel[];
  /** The turns around the selected one, where there is room to list them. */
  contents: TurnModel[];
}

export interface MenuModel {
  type: 'menu';
  heading: Line;
  hasMore: boolean;
  items: { line: Line; isSelected: boolean }[];
}

export interface HelpModel {
  type: 'help';
  field: FieldModel;
  /** The selected row from 1, or 0 if there is none. */
  row: number;
  rows: number;
  hasMore: boolean;
  columns: Line[][];
}

export interface OptionModel {
  name: string;
  note: string;
  count: number | undefined;
  isSelected: boolean;
}

export interface PickerModel {
  type: 'picker';
  field: FieldModel;
  matches: number;
  total: number;
  options: OptionModel[];
}

/** The notes, the tags or the disputes. */
export interface ReviewModel {
  type: 'review';
  title: Line;
  /** What stands at the other end of the title. */
  tally: Line;
  lines: Line[];
  /** The room that the lines take. */
  size: Size;
  preview?: PreviewModel;
}

export type ViewModel =
  | ListModel
  | DetailModel
  | ThreadModel
  | ReaderModel
  | MenuModel
  | HelpModel
  | PickerModel
  | SheetModel
  | ReviewModel;

export interface Frame {
  size: Size;
  header: HeaderModel;
  view: ViewModel;
  /** The room of the view, under its title. */
  room: Size;
  notices: Line[];
  prompt: PromptModel | undefined;
  /** A line each. */
  footer: Hint[][];
}
