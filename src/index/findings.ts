import { read } from '../model/reading.ts';
import type { Step } from '../model/step.ts';
import type { Finding, RelatingRule, Surroundings } from '../signals/signal.ts';
import { SIGNALS } from '../signals/signals.ts';
import { memoised } from '../text/memo.ts';
import { VALUE_SEPARATOR, valuesIn } from './field-types.ts';
import { isRow } from './flags.ts';
import type { Records } from './records.ts';
import type { Timeline } from './timeline.ts';
import type { Codes } from './columns.ts';

/** A signal on a step. */
export interface Flag {
  name: string;
  evidence: string;
}

const RELATING = [...SIGNALS].filter(
  (entry): entry is [string, RelatingRule & (typeof entry)[1]] => 'among' in entry[1],
);

/** What the rules that relate steps have found. */
interface Related {
  /** For each such rule, one more than the place in `findings` of each record's. */
  places: Uint32Array[];
  findings: Finding[];
}

const weightOf = memoised((held) => valuesIn(held).reduce((sum, name) => sum + SIGNALS.get(name)!.weight, 0));

/** For each rule, the rows that have its cue. `rulesOf` has a bit for each rule, by the code of a record's cues. */
function cuedAmong(all: Uint32Array, codes: Codes, rulesOf: Uint32Array, flags: Uint16Array): number[][] {
  const cued = RELATING.map((): number[] => []);
  for (let at = 0; at < all.length; at++) {
    const record = all[at]!;
    for (let rules = rulesOf[codes[record]!]!, rule = 0; rules !== 0; rules >>= 1, rule++)
      if (rules & 1 && isRow(flags[record]!)) cued[rule]!.push(record);
  }
  return cued;
}

/** The signals of every row. A step's own are kept as it is indexed, and the others are found when first asked for. */
export class Findings {
  readonly #records: Records;
  readonly #timeline: Timeline;
  readonly #log: Surroundings;
  /** By the code of a record's cues, and then by which rules found it. */
  readonly #names: string[][] = [];
  #related: Related | undefined;
  #isComplete = false;
  #isOutdated = true;

  constructor(records: Records, timeline: Timeline, log: Surroundings) {
    this.#records = records;
    this.#timeline = timeline;
    this.#log = log;
  }

  /** Takes the records that are new or revised, and gives the others whose signals change through them. */
  settle(first: number, touched: readonly number[], isComplete: boolean): number[] {
    const { count, keywords } = this.#records;
    const { codes } = keywords.cue;
    this.#isComplete = isComplete;
    const before = this.#related;
    if (!before) return [];
    this.#isOutdated ||=
      codes.subarray(first, count).some(Boolean) || touched.some((record) => codes[record] !== 0);
    if (!isComplete || !this.#isOutdated) return [];
    const after = (this.#related = this.#relate());
    const changed: number[] = [];
    const sizeAt = ({ places, findings }: Related, rule: number, record: number): number =>
      findings[(places[rule]![record] ?? 0) - 1]?.records.length ?? 0;
    for (const rule of RELATING.keys()) {
      const [old, fresh] = [before.places[rule]!, after.places[rule]!];
      for (let record = 0; record < Math.min(first, Math.max(old.length, fresh.length)); record++)
        if ((old[record] || fresh[record]) && sizeAt(before, rule, record) !== sizeAt(after, rule, record))
          changed.push(record);
    }
    return changed;
  }

  /** The names of a row's signals as a keyword holds them, the worst first. */
  heldBy(record: number): string {
    const { cue, run } = this.#records.keywords;
    const code = cue.codes[record]!;
    // A rule finds only steps that have its cue, and turns of their sessions.
    if (!code && !run.codes[record]) return '';
    const { places } = (this.#related ??= this.#relate());
    let found = 0;
    for (let rule = 0; rule < places.length; rule++)
      if (record < places[rule]!.length && places[rule]![record]! > 0) found |= 1 << rule;
    if (code === 0 && found === 0) return '';
    return ((this.#names[code] ??= [])[found] ??= [...SIGNALS.keys()]
      .filter((name) => {
        const rule = RELATING.findIndex(([other]) => other === name);
        return rule < 0 ? valuesIn(cue.valueAt(code)).includes(name) : found & (1 << rule);
      })
      .join(VALUE_SEPARATOR));
  }

  namesOf(record: number): string[] {
    return valuesIn(this.heldBy(record));
  }

  weightOf(record: number): number {
    return weightOf(this.heldBy(record));
  }

  /** What a rule that relates steps found this record in. */
  findingOf(name: string, record: number): Finding | undefined {
    const { places, findings } = (this.#related ??= this.#relate());
    return findings[(places[RELATING.findIndex(([other]) => other === name)]?.[record] ?? 0) - 1];
  }

  /** The evidence quotes the log, so it needs masking. */
  flagsOf(record: number, step: Step): Flag[] {
    return this.namesOf(record).map((name) => {
      const signal = SIGNALS.get(name)!;
      return {
        name,
        evidence:
          ('among' in signal ? this.findingOf(name, record)?.evidence() : read(signal, step)) ?? signal.help,
      };
    });
  }

  /** Half a log would give findings that the other half takes back, and cost a pass for each slice. */
  #relate(): Related {
    const { flags, keywords, count } = this.#records;
    const { codes, values } = keywords.cue;
    const findings: Finding[] = [];
    const all = this.#isComplete && values.length > 1 ? this.#timeline.all : new Uint32Array(0);
    const rulesOf = Uint32Array.from(values, (held) =>
      RELATING.reduce((rules, [name], rule) => rules | (Number(valuesIn(held).includes(name)) << rule), 0),
    );
    const cued = cuedAmong(all, codes, rulesOf, flags);
    const places = RELATING.map(([, { among }], rule) => {
      const first = findings.length;
      for (const finding of among(cued[rule]!, this.#log)) findings.push(finding);
      const column = new Uint32Array(findings.length > first ? count : 0);
      for (let at = first; at < findings.length; at++)
        for (const record of findings[at]!.records) column[record] = at + 1;
      return column;
    });
    this.#isOutdated = !this.#isComplete;
    return { places, findings };
  }
}
