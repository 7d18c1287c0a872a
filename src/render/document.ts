import { toJson } from '../text/exact-json.ts';
import { asText, isBlank } from '../text/json.ts';
import type { Line, Span, Tone } from '../text/line.ts';
import type { Language } from './syntax/language.ts';

export interface Prose {
  type: 'prose';
  text: string;
  tone?: Tone;
  /** `typed` is Markdown that keeps the marks at the starts of its lines. */
  markup?: 'markdown' | 'typed';
}

export type NamedValue = readonly [name: string, value: string];

/** A piece of a detail view, before it is wrapped to a width. */
export type Block =
  | { type: 'line'; line: Line; hangingIndent?: number }
  | { type: 'heading'; text: string; tone?: Tone }
  | Prose
  | { type: 'code'; text: string; language?: Language }
  /** Its language holds until it names a file. */
  | { type: 'diff'; patch: string; language?: Language }
  | { type: 'values'; values: readonly NamedValue[] }
  | { type: 'columns'; columns: readonly (readonly Block[])[] }
  /** Shows the first lines of its blocks, and says that there are more. */
  | { type: 'folded'; blocks: readonly Block[]; lines: number };

/** How a step reads. */
export interface Description {
  /** What stands in a row before its text: a model, a tool and its exit code, a change of status. */
  lead: Line;
  /** The text of its row. */
  summary: string;
  /** Its text says little, so a row does well to add the title. */
  isBare?: boolean;
  /** Replaces the issue in its row, where there is none. */
  subject?: string;
  detail: () => Block[];
  /** What a thread shows under its first line. */
  story?: () => Block[];
  /** What a thread shows above it. */
  preface?: () => Block[];
  /** What a thread shows after the calls that belong to it. */
  ending?: () => Block[];
}

export const line = (parts: Line): Block => ({ type: 'line', line: parts });
/** A line of a list, which wraps beside its marker. */
export const item = (marker: Span, parts: Line): Block => ({
  type: 'line',
  line: [marker, ...parts],
  hangingIndent: marker.text.length,
});
export const prose = (text: string, tone?: Tone): Block => ({ type: 'prose', text, tone });
export const folded = (blocks: readonly Block[], lines: number): Block => ({ type: 'folded', blocks, lines });

/** Text as prose, and any other value as JSON. */
export function content(value: unknown, tone?: Tone): Block[] {
  if (isBlank(value)) return [];
  if (typeof value !== 'object') return [prose(asText(value), tone)];
  return [{ type: 'code', text: toJson(value, 2), language: 'json' }];
}

/** What an agent wrote, set as Markdown. */
export const markdown = (text: string | undefined, tone?: Tone): Block[] =>
  text ? [{ type: 'prose', text, tone, markup: 'markdown' }] : [];

/** What a person typed, which may be Markdown or may be something pasted. */
export const typed = (text: string | undefined, tone?: Tone): Block[] =>
  text ? [{ type: 'prose', text, tone, markup: 'typed' }] : [];

export const diff = (patch: string, language?: Language): Block[] =>
  patch ? [{ type: 'diff', patch, language }] : [];

export const code = (text: string, language?: Language): Block[] =>
  text ? [{ type: 'code', text, language }] : [];

/** A heading over its blocks, or nothing if there are none. */
export function section(title: string, blocks: readonly Block[], tone?: Tone): Block[] {
  return blocks.length === 0 ? [] : [{ type: 'heading', text: title, tone }, ...blocks];
}

export const errorSection = (error: unknown): Block[] => section('Error', content(error, 'bad'), 'bad');

/** A table of names and values, without the empty ones. */
export function namedValues(values: Record<string, unknown>): Block[] {
  const rows = Object.entries(values).map(([name, value]) => [name, asText(value)] as const);
  const filled = rows.filter(([, value]) => value !== '');
  return filled.length === 0 ? [] : [{ type: 'values', values: filled }];
}

/** Any object, readably: long and nested values get a section each, and short ones share a table. */
export function members(object: Record<string, unknown>, tableTitle?: string): Block[] {
  const isShort = (value: unknown): boolean => typeof value !== 'object' && /^.{0,160}$/.test(asText(value));
  const all = Object.entries(object);
  const table = namedValues(Object.fromEntries(all.filter(([, value]) => isShort(value))));
  const sections = all.flatMap(([name, value]) => (isShort(value) ? [] : section(name, content(value))));
  // A table with no title belongs to the section before it.
  return tableTitle ? [...sections, ...section(tableTitle, table)] : [...table, ...sections];
}
