import type { Claim } from '../model/labels.ts';
import type { Label } from '../model/step.ts';
import type { LabelSummary } from './segment.ts';

type Words = Pick<Label, 'reason' | 'correction'>;

/** A label as the index knows it. Words that its segment lacked are read from the source when first asked for. */
export class Link implements Claim {
  readonly record: number;
  /** The record that it labels, or -1. */
  parent = -1;
  readonly parentKey: number;
  readonly supersedesKey: number;
  readonly seal: number;
  readonly isNote: boolean;
  readonly isRuling: boolean;
  readonly followsDispute: boolean;
  readonly reviewer: string;
  readonly value: string;
  retracted = false;
  supersedes: Link | undefined;
  #reason: string | undefined;
  #correction: string | undefined;
  readonly #wordsOf: (record: number) => Words;

  constructor(
    record: number,
    summary: LabelSummary,
    reviewer: string,
    value: string,
    wordsOf: (record: number) => Words,
  ) {
    this.record = record;
    this.parentKey = summary.parentKey;
    this.supersedesKey = summary.supersedesKey;
    this.seal = summary.seal;
    this.isNote = summary.isNote;
    this.isRuling = summary.isRuling;
    this.followsDispute = summary.followsDispute;
    this.reviewer = reviewer;
    this.value = value;
    this.#wordsOf = wordsOf;
    this.reword(summary);
  }

  get reason(): string {
    return (this.#reason ??= this.#wordsOf(this.record).reason);
  }

  get correction(): string {
    return (this.#correction ??= this.#wordsOf(this.record).correction);
  }

  /** False if it had all its words already. */
  recall(): boolean {
    if (this.#reason !== undefined && this.#correction !== undefined) return false;
    this.reword(this.#wordsOf(this.record));
    return true;
  }

  reword({ reason, correction }: Pick<LabelSummary, keyof Words>): void {
    this.#reason = reason;
    this.#correction = correction;
  }
}
