import type { FoundRecord } from '../../io/json/json-file.ts';
import { parseRecord } from '../../io/json/parse-record.ts';
import type { JsonObject } from '../../text/json.ts';
import { withoutOpaque } from './content.ts';
import { searchRange, type RecordBytes, type SearchRange } from './search-range.ts';

export type { SearchRange };

/** `part` tells a record's blocks apart. One named `output` takes nothing out of the middle of a text. */
export type Extractors = Record<string, (record: JsonObject, part: number) => unknown>;

/** Takes something from the record at hand, by the name of its extractor. */
export type Quoter<Texts extends Extractors> = <Name extends keyof Texts & string>(
  name: Name,
  part?: number,
) => Quote<ReturnType<Texts[Name]>>;

/** A record's bytes, an extractor by its place among them, a part, and the length of what it gave. */
export type Place = [offset: number, length: number, extractor: number, part: number, size: number];

export type ReadBytes = (offset: number, length: number) => Buffer;

export const PARAGRAPH_BREAK = '\n\n';

export const sizeOf = (value: unknown): number => (typeof value === 'string' ? value.length : -1);

/** A transcript's bytes, with the ways to take texts out of its records. */
export class Quotable {
  readonly #names: string[];
  readonly #extractors: Extractors[string][];
  readonly #read: ReadBytes;

  constructor(extractors: Extractors, read: ReadBytes) {
    this.#names = Object.keys(extractors);
    this.#extractors = Object.values(extractors);
    this.#read = read;
  }

  quote(record: FoundRecord, name: string, part = 0): Quote<unknown> {
    const extractor = this.#names.indexOf(name);
    const given = this.#extractors[extractor]!(record.object, part);
    const value = withoutOpaque(given);
    const place: Place = [record.offset, record.bytes.length, extractor, part, sizeOf(value)];
    return new Quote([
      new Excerpt(this, place, {
        record: { offset: record.offset, bytes: record.bytes },
        value,
        isWhole: name === 'output' && value === given,
      }),
    ]);
  }

  /** Undefined if no record stands there any more. */
  find([offset, length, extractor, part]: Place): { value: unknown } | undefined {
    const record = parseRecord(this.#read(offset, length)).found[0]?.object;
    return record && { value: withoutOpaque(this.#extractors[extractor]!(record, part)) };
  }
}

interface Taken {
  record: RecordBytes;
  value: unknown;
  isWhole: boolean;
}

/** One use of an extractor. Once it has been indexed it can forget its text, and read it again if asked. */
export class Excerpt {
  readonly place: Place;
  readonly #source: Quotable;
  #taken: Taken | undefined;
  #found: unknown;
  #range: SearchRange | undefined;

  constructor(source: Quotable, place: Place, taken: Taken) {
    this.#source = source;
    this.place = place;
    this.#taken = taken;
  }

  get value(): unknown {
    return this.#taken ? this.#taken.value : (this.#found ??= this.#source.find(this.place)?.value ?? '');
  }

  get range(): SearchRange {
    return (this.#range ??= searchRange(this.#taken!.record, this.#taken!.value, this.#taken!.isWhole));
  }

  forget(): void {
    this.#range = this.range;
    this.#taken = this.#found = undefined;
  }
}

/** Something that was said, with where it stands in its file, so that it need not be kept. */
export class Quote<Value = string> {
  readonly excerpts: readonly Excerpt[];

  constructor(excerpts: readonly Excerpt[]) {
    this.excerpts = excerpts;
  }

  get value(): Value {
    const { excerpts } = this;
    return (
      excerpts.length === 1 ? excerpts[0]!.value : excerpts.map(({ value }) => value).join(PARAGRAPH_BREAK)
    ) as Value;
  }

  /** Several texts as the paragraphs of one. */
  static join(quotes: readonly Quote[]): Quote | undefined {
    return quotes.length < 2 ? quotes[0] : new Quote(quotes.flatMap(({ excerpts }) => excerpts));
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
