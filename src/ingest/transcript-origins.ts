import { keepInMemory, keepLazily } from '../index/body-home.ts';
import type { Arrival } from '../index/intake.ts';
import type { Origin } from '../index/origin.ts';
import type { PrivateLabels } from './private-labels.ts';
import type { TranscriptFile } from './transcript-files.ts';
import type { TranscriptPart } from './transcript-report.ts';

interface Surroundings {
  rankOf: (path: string) => number;
  labels: PrivateLabels;
  reviser: object;
  wordsOf: (file: TranscriptFile, origin: Origin) => Origin['words'];
}

/** The origin of each transcript that has steps, which holds their outlines. */
export class TranscriptOrigins {
  readonly #around: Surroundings;
  readonly #origins = new Map<TranscriptFile, Origin>();

  constructor(around: Surroundings) {
    this.#around = around;
  }

  get size(): number {
    return this.#origins.size;
  }

  /** Takes a part's outlines, and gives what the index needs. */
  admit(file: TranscriptFile, { segment, positions, outlines }: TranscriptPart): Arrival {
    const origin = this.#origins.get(file) ?? this.#create(file, outlines);
    if (outlines) return { origin, segment, positions };
    const base = keepInMemory(origin.bodies, segment.bodies);
    // The cache holds on to the part, which need not have a copy of its own.
    segment.bodies = origin.bodies.memory!.subarray(base);
    return { origin, segment, positions, base };
  }

  #create(file: TranscriptFile, outlines: TranscriptPart['outlines']): Origin {
    const { rankOf, labels, reviser, wordsOf } = this.#around;
    const { path, fd } = file.request;
    const { format, place, findPlace } = file.report!;
    const origin: Origin = {
      rank: rankOf(path),
      path,
      bodies: { format: format!, quoted: { path, fd } },
      home:
        fd === undefined
          ? labels.homeFor(path, () => (place ?? findPlace?.())?.folder ?? '')
          : { type: 'pipe' },
      isVerbatim: false,
      reviser,
    };
    origin.words = wordsOf(file, origin);
    if (outlines) keepLazily(origin.bodies, outlines);
    this.#origins.set(file, origin);
    return origin;
  }
}
