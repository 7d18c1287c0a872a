import { tally } from '../model/collections.ts';
import { memoised } from '../text/memo.ts';
import { unpackQuantity } from './columns.ts';
import {
  valuesIn,
  type Keyword,
  type Measure,
  type Quantity,
  type RecordTest,
  type Standing,
  type State,
} from './field-types.ts';
import { FIELDS, STATES, type FieldOf, type StateName } from './fields.ts';
import { QUANTITIES } from './readers.ts';
import { Records, type KeywordName } from './records.ts';

/** The fields of every record by their names, whether they are kept in columns or worked out. */
export abstract class FieldValues {
  /** For the files of this folder alone. */
  readonly records = new Records();
  readonly #stateTests = new Map<StateName, RecordTest>();

  protected abstract get standing(): Standing;

  stateTest(name: StateName): RecordTest {
    let test = this.#stateTests.get(name);
    if (!test) {
      const state: State = STATES[name];
      test =
        'at' in state
          ? state.at(this.standing)
          : this.records.keywords.is.map((held) => valuesIn(held).includes(name));
      this.#stateTests.set(name, test);
    }
    return test;
  }

  /** A keyword as it is held, which may be several values. */
  valueOf(field: KeywordName | FieldOf<'keyword'>, record: number): string {
    return this.#isKept(field) ? this.records.keywords[field].of(record) : this.#workedOut(field)(record);
  }

  /** Every distinct way in which a keyword is held, if it is kept. */
  valuesOf(field: FieldOf<'keyword'>): string[] {
    return this.#isKept(field) ? this.records.keywords[field].values.slice(1) : [];
  }

  hasValues(field: FieldOf<'keyword'>): boolean {
    if (this.#isKept(field)) return this.records.keywords[field].size > 1;
    const { basis }: Keyword = FIELDS[field];
    return basis === undefined || this.hasValues(basis);
  }

  /** A function of each record's keyword that is worked out once for each distinct one. */
  mapValues<Result>(
    field: KeywordName | FieldOf<'keyword'>,
    read: (held: string) => Result,
  ): (record: number) => Result {
    if (this.#isKept(field)) return this.records.keywords[field].map(read);
    const [heldBy, resultFor] = [this.#workedOut(field), memoised(read)];
    const ofNothing = read('');
    return (record) => {
      const held = heldBy(record);
      return held === '' ? ofNothing : resultFor(held);
    };
  }

  countValues(field: FieldOf<'keyword'>, rows: Uint32Array): Iterable<[held: string, rows: number]> {
    if (this.#isKept(field)) return this.records.keywords[field].count(rows);
    const [heldBy, counts] = [this.#workedOut(field), new Map<string, number>()];
    for (let at = 0; at < rows.length; at++) {
      const held = heldBy(rows[at]!);
      if (held !== '') tally(counts, held);
    }
    return counts;
  }

  quantity(field: FieldOf<'number'>): Measure {
    const quantity: Quantity = FIELDS[field];
    if ('at' in quantity) return quantity.at(this.standing);
    const at = (QUANTITIES as string[]).indexOf(field);
    return (record) => unpackQuantity(this.records.quantities[at]![record]!);
  }

  #isKept(field: string): field is KeywordName {
    return field in this.records.keywords;
  }

  #workedOut(field: Exclude<FieldOf<'keyword'>, KeywordName>): (record: number) => string {
    return FIELDS[field].at(this.standing);
  }
}
