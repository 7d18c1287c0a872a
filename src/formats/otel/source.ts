import { dirname } from 'node:path';
import { atStart, type JsonFile } from '../../io/json/json-file.ts';
import { objectAt, placeOf, type Place } from '../../io/json/place.ts';
import { tally } from '../../model/collections.ts';
import { keyOf } from '../../model/hash.ts';
import type { Step } from '../../model/step.ts';
import { stepsOfRecord } from '../beads/records.ts';
import type { Batch, Source } from '../format.ts';
import { itemsIn, type Logged } from './envelopes.ts';
import type { Span } from './span.ts';
import { stepsOf } from './steps.ts';
import { isShown, treeOf } from './tree.ts';
import { toEntry } from '../../model/entry.ts';

/** What is remembered of a trace, so that it can be read again when more of it arrives. */
interface Trace {
  id: string;
  /** The numbers of the records that hold its spans. */
  records: number[];
  /** The ids that its records have as plain entries, by which labels may name it. */
  formerIds: string[];
  keys: number[];
  unrelated: number;
  wrapping: number;
}

const BATCH_STEPS = 60;
/** The share of the work that finding the traces is. */
const FINDING = 0.3;

/**
 * The spans of a trace lie anywhere in the files. So new records are first only sorted into traces, and then each of
 * those is made whole from the files, which keeps no more in memory than the traces that overlap.
 */
export function traceSource(files: readonly JsonFile[]): Source {
  const cursors = files.map(atStart);
  const places: Place[] = [];
  const traces = new Map<string, Trace>();
  const changed = new Set<Trace>();
  const passedOver = new Map<string, number>();
  let hasLostSteps = false;

  function* find(file: JsonFile, rank: number): Generator<Batch> {
    for (const { records, problems, progress } of file.read(cursors[rank]!)) {
      const steps: Step[] = [];
      for (const record of records) {
        const [items, number] = [itemsIn(record.object), places.push(placeOf(file, record)) - 1];
        if (!items) steps.push(...stepsOfRecord(record.object));
        for (const item of items ?? []) {
          if ('passedOver' in item) tally(passedOver, item.passedOver);
          else note(item.trace, number);
        }
        const first = items?.find((item) => 'trace' in item);
        if (first) traces.get(first.trace)!.formerIds.push(toEntry({ ...record.object }).id);
      }
      yield { path: file.path, steps, problems, progress: (FINDING * (rank + progress)) / files.length };
    }
  }

  function note(id: string, record: number): void {
    const trace = traces.get(id) ?? { id, records: [], formerIds: [], keys: [], unrelated: 0, wrapping: 0 };
    if (trace.records.at(-1) !== record) trace.records.push(record);
    traces.set(id, trace);
    changed.add(trace);
  }

  function tell(trace: Trace, items: readonly (Span | Logged)[]): Step[] {
    const nodes = treeOf(items);
    const steps = stepsOf(trace.id, nodes);
    if (steps[0]) steps[0].formerIds = trace.formerIds;
    const keys = new Set(steps.map(({ id }) => keyOf(id)));
    hasLostSteps ||= trace.keys.some((key) => !keys.has(key));
    trace.keys = [...keys];
    trace.unrelated = nodes.filter(({ role }) => !role).length;
    trace.wrapping = nodes.filter((node) => node.role && !isShown(node)).length;
    changed.delete(trace);
    return steps;
  }

  function* assemble(): Generator<Batch> {
    const numbers = [...new Set([...changed].flatMap(({ records }) => records))].toSorted((a, b) => a - b);
    const held = new Map<Trace, (Span | Logged)[]>();
    let batch: Batch | undefined;
    for (const [at, number] of numbers.entries()) {
      const ending = new Set<Trace>();
      for (const item of itemsIn(objectAt(places[number]!) ?? {}) ?? []) {
        const trace = 'trace' in item ? traces.get(item.trace) : undefined;
        if (!('trace' in item) || !trace || !changed.has(trace)) continue;
        if (!held.get(trace)?.push(item.read())) held.set(trace, [item.read()]);
        if (trace.records.at(-1) === number) ending.add(trace);
      }
      for (const trace of ending) {
        const { path } = places[trace.records[0]!]!.file;
        if (batch && (batch.path !== path || batch.steps.length >= BATCH_STEPS)) {
          yield batch;
          batch = undefined;
        }
        const steps = [...(batch?.steps ?? []), ...tell(trace, held.get(trace)!)];
        batch = { path, steps, progress: FINDING + ((1 - FINDING) * at) / numbers.length };
        held.delete(trace);
      }
    }
    if (batch) yield batch;
  }

  function counted(name: string, of: 'unrelated' | 'wrapping'): [string, number][] {
    const count = [...traces.values()].reduce((sum, trace) => sum + trace[of], 0);
    return count > 0 ? [[name, count]] : [];
  }

  return {
    revises: true,
    *read() {
      for (const [rank, file] of files.entries()) yield* find(file, rank);
      yield* assemble();
    },
    omissions: () => ({
      left_out: new Map([...counted('span about no model or tool', 'unrelated'), ...passedOver]),
      merged: new Map(counted('span around others, such as an agent or a chain', 'wrapping')),
    }),
    pendingProblems: () => files.flatMap((file, rank) => file.unfinished(cursors[rank]!)),
    isReplaced: () => files.map((file) => file.check()).includes('replaced') || hasLostSteps,
    folders: () => files.map(({ path }) => dirname(path)),
    close() {
      for (const file of files) file.close();
    },
  };
}
