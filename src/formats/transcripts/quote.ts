import type { FoundRecord } from '../../io/json/json-file.ts';
import type { Step, ToolCall, Turn } from '../../model/step.ts';
import type { JsonObject } from '../../text/json.ts';
import { withoutOpaque } from './content.ts';

/** `part` tells a record's blocks apart. */
export type Extractors = Record<string, (record: JsonObject, part: number) => unknown>;

/** Takes something from the record at hand, by the name of its extractor. */
export type Quoter<Texts extends Extractors> = <Name extends keyof Texts & string>(
  name: Name,
  part?: number,
) => Quote<ReturnType<Texts[Name]>>;

/** One use of an extractor. */
export interface Excerpt {
  record: FoundRecord;
  extractor: string;
  part: number;
  value: unknown;
  /** Where a search looks for it, once that has been worked out. */
  range?: SearchRange;
}

/** Bytes of a source that hold some text. */
export interface SearchRange {
  offset: number;
  length: number;
  /** They hold just that text, or other text too, or it has to be decoded. */
  fit: 'exact' | 'loose' | 'encoded';
  isPlainAscii: boolean;
}

export const PARAGRAPH_BREAK = '\n\n';

/** Something that was said, with where it stands in its file, so that it need not be kept. */
export class Quote<Value = string> {
  readonly value: Value;
  readonly excerpts: readonly Excerpt[];

  constructor(value: Value, excerpts: readonly Excerpt[]) {
    this.value = value;
    this.excerpts = excerpts;
  }

  /** Several texts as the paragraphs of one. */
  static join(quotes: readonly Quote[]): Quote | undefined {
    if (quotes.length < 2) return quotes[0];
    return new Quote(
      quotes.map(({ value }) => value).join(PARAGRAPH_BREAK),
      quotes.flatMap(({ excerpts }) => excerpts),
    );
  }
}

/** A value with quotes in place of any of its texts. */
export type Quoted<Value> = unknown extends Value
  ? Quote<unknown>
  : string extends Value
    ? Value | Quote
    : Value extends object
      ? { [Key in keyof Value]: Quoted<Value[Key]> }
      : Value;

/** A step while it is being read. */
export type Draft<Kind extends Turn | ToolCall = Turn | ToolCall> = Omit<
  Step<Kind>,
  'prompt' | 'response' | 'error' | 'body'
> &
  Quoted<Pick<Step<Kind>, 'prompt' | 'response' | 'error' | 'body'>>;

/** Inline images and ciphertext are taken out before they can be shown, searched or exported. */
export function extract(extractors: Extractors, name: string, record: JsonObject, part: number): unknown {
  return withoutOpaque(extractors[name]!(record, part));
}

export function quoterFor(extractors: Extractors, record: FoundRecord): Quoter<Extractors> {
  return (extractor, part = 0) => {
    const value = extract(extractors, extractor, record.object, part);
    return new Quote(value, [{ record, extractor, part, value }]);
  };
}
