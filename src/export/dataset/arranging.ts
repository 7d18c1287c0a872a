import { readBytes } from '../../io/json/lines.ts';
import { Spool } from '../../io/spool.ts';
import { keyOf } from '../../model/hash.ts';
import type { DatasetOptions } from '../export-formats.ts';
import type { Dataset } from './dataset.ts';
import { Schema, shapeOf, type Shape } from './shapes.ts';

export type Side = 'train' | 'test';

/** Some whole lines of one file. */
export interface Piece {
  text: string;
  count: number;
  side: Side;
}

/** A line that waits in the spool. */
interface Held {
  offset: number;
  length: number;
  topic: number;
  shape: Shape;
}

type SideOf = (topic: number) => Side;

/** How much of a file the loader reads for its columns. */
const FIRST_READ_BYTES = 10 * 2 ** 20;
const SIDES = ['train', 'test'] as const;

async function* streamed(dataset: Dataset, sideOf: SideOf): AsyncGenerator<Piece> {
  for await (const lines of dataset.lines()) {
    for (const side of SIDES) {
      const own = lines.filter(({ topic }) => sideOf(topic) === side);
      if (own.length > 0) yield { text: own.map(({ text }) => text).join(''), count: own.length, side };
    }
  }
}

/** In a file too long to be read at once, the shortest lines that show each shape come first. */
function inLoadingOrder(lines: readonly Held[]): readonly Held[] {
  if (lines.reduce((sum, { length }) => sum + length, 0) <= FIRST_READ_BYTES) return lines;
  const schema = new Schema();
  const first = lines
    .toSorted((left, right) => left.length - right.length)
    .filter(({ shape }) => schema.add(shape));
  return [...new Set([...first, ...lines])];
}

/** The test file is read by the training file's columns, so a topic that would not fit them goes to training. */
function withLoadableSides(lines: readonly Held[], sideOf: SideOf): SideOf {
  const schema = new Schema();
  const moved = new Set<number>();
  for (const { topic, shape } of lines) if (sideOf(topic) === 'train') schema.add(shape);
  for (const { topic, shape } of lines) if (schema.add(shape)) moved.add(topic);
  return (topic) => (moved.has(topic) ? 'train' : sideOf(topic));
}

async function* held(dataset: Dataset, drawnSideOf: SideOf): AsyncGenerator<Piece> {
  const spool = new Spool();
  try {
    const lines: Held[] = [];
    const shapes = new Map<string, Shape>();
    for await (const batch of dataset.lines()) {
      for (const { text, topic } of batch) {
        const [bytes, shape] = [Buffer.from(text), shapeOf(text)];
        const name = shape.join();
        if (!shapes.has(name)) shapes.set(name, shape);
        lines.push({ offset: spool.size, length: bytes.length, topic, shape: shapes.get(name)! });
        spool.append(bytes);
      }
    }
    const sideOf = withLoadableSides(lines, drawnSideOf);
    for (const side of SIDES) {
      for (const { offset, length } of inLoadingOrder(lines.filter(({ topic }) => sideOf(topic) === side)))
        yield { text: readBytes(spool.fd, offset, length).toString(), count: 1, side };
    }
  } finally {
    spool.close();
  }
}

/** A dataset's lines, each in its file and in an order in which `load_dataset` takes them. */
export function arranged(dataset: Dataset, { split = 0, seed = '0' }: DatasetOptions): AsyncGenerator<Piece> {
  const sideOf: SideOf = (topic) =>
    split > 0 && keyOf(`${seed} ${topic}`) / 2 ** 53 < split ? 'test' : 'train';
  return (dataset.mayVary ? held : streamed)(dataset, sideOf);
}
