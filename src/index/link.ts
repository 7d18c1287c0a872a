import type { Claim } from '../model/labels.ts';
import type { LabelTable } from './label-table.ts';
import { AFTER_DISPUTE, NOTE, RULING } from './segment.ts';

/** A label as the index knows it. It is made when it is first asked for. */
export class Link implements Claim {
  readonly record: number;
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
  readonly #table: LabelTable;
  readonly #place: number;

  constructor(table: LabelTable, place: number, reviewer: string, value: string) {
    const { record, parentKey, supersedesKey, seal, traits } = table.columns;
    this.record = record[place]!;
    this.parentKey = parentKey[place]!;
    this.supersedesKey = supersedesKey[place]!;
    this.seal = seal[place]!;
    this.isNote = (traits[place]! & NOTE) !== 0;
    this.isRuling = (traits[place]! & RULING) !== 0;
    this.followsDispute = (traits[place]! & AFTER_DISPUTE) !== 0;
    this.reviewer = reviewer;
    this.value = value;
    this.#table = table;
    this.#place = place;
  }

  /** The record that it labels, or -1. */
  get parent(): number {
    return this.#table.columns.parent[this.#place]!;
  }

  get reason(): string {
    return this.#table.wordsAt(this.#place, 'reason');
  }

  get correction(): string {
    return this.#table.wordsAt(this.#place, 'correction');
  }
}
