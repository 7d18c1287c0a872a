import { TRANSCRIPT_FORMATS } from '../formats/registry.ts';
import { packingOf } from '../formats/inspect-input.ts';
import type { TranscriptFormat, TranscriptReader } from '../formats/transcripts/format.ts';
import { isInProjects } from '../formats/transcripts/locate.ts';
import { outlineOf, stepOfDraft } from '../formats/transcripts/outline.ts';
import { quoterFor } from '../formats/transcripts/quote.ts';
import { SegmentBuilder, type Segment } from '../index/segment.ts';
import type { FileMark } from '../io/file-mark.ts';
import type { LongJob } from '../io/job-pool.ts';
import { atStart, JsonFile, type FoundRecord } from '../io/json/json-file.ts';
import { tally } from '../model/collections.ts';
import { AuditError, fileError, type Problem } from '../model/errors.ts';
import type { Step } from '../model/step.ts';
import { asObject, asText } from '../text/json.ts';

export interface TranscriptRequest {
  path: string;
  /** A pipe's spool. */
  fd?: number;
  /** The transcript is read only if the agent worked within one of these. */
  projects?: readonly string[];
}

/** What is known of a transcript beside its steps. */
export interface TranscriptReport {
  format?: string;
  mark?: FileMark;
  /** The folder that the agent worked in. */
  folder: string;
  isElsewhere: boolean;
  /** Whether its bodies are outlines. A file that has to be decoded first has no bytes to quote. */
  isQuoted: boolean;
  problems: Problem[];
  unknownTypes: Map<string, number>;
}

const HEAD_SLICE = 8 * 1024;

/** Reads no further than the first record that says. */
function folderOf(file: JsonFile): string | undefined {
  for (const { objects } of file.read(atStart(), HEAD_SLICE)) {
    const folder = objects
      .flatMap((record) => TRANSCRIPT_FORMATS.map((format) => format.folderIn(record)))
      .find(Boolean);
    if (folder) return folder;
  }
  return undefined;
}

/** A resumed session repeats the steps of the one before it, and may repeat one that had not ended yet. */
const precedenceOf = ({ status, durationMs = 0 }: Step): number =>
  status === 'running' ? 1 : 2 + durationMs;

/** One transcript and how far it has been read. It is open only while it is read, since there may be thousands. */
export class TranscriptReading {
  readonly report: TranscriptReport = {
    folder: '',
    isElsewhere: false,
    isQuoted: true,
    problems: [],
    unknownTypes: new Map(),
  };
  readonly #request: TranscriptRequest;
  readonly #cursor = atStart();
  #builder = new SegmentBuilder();
  #known: { format: TranscriptFormat; reader: TranscriptReader } | undefined;
  #lastingProblems = 0;

  constructor(request: TranscriptRequest) {
    this.#request = request;
  }

  /** Reads on to the end, and gives the offset reached after each slice. A failure becomes a problem. */
  *read(): Generator<number> {
    const { path, fd } = this.#request;
    let file: JsonFile | undefined;
    try {
      file = new JsonFile(path, fd);
      this.report.mark = file.mark;
      if (this.#cursor.offset > 0 || this.#begin(file)) yield* this.#readOn(file);
    } catch (error) {
      this.report.problems = [
        { path, message: fileError('read', path, error).message.replace(`${path} `, '') },
      ];
    } finally {
      file?.close();
    }
  }

  /** The steps that are new or have changed since the last call. */
  take(): Segment {
    const segment = this.#builder.build();
    this.#builder = new SegmentBuilder();
    return segment;
  }

  /** False if the file is not to be read, or not yet. */
  #begin(file: JsonFile): boolean {
    const { path, projects } = this.#request;
    const packing = packingOf(file);
    if (packing) throw new AuditError(`${path} ${packing}`);
    const folder = folderOf(file);
    const isWanted = !projects || (folder !== undefined && isInProjects(folder, projects));
    Object.assign(this.report, {
      folder: folder ?? '',
      isElsewhere: !isWanted && folder !== undefined,
      isQuoted: file.isAddressable,
    });
    return isWanted;
  }

  *#readOn(file: JsonFile): Generator<number> {
    const { report } = this;
    report.problems.length = this.#lastingProblems;
    for (const { records, problems } of file.read(this.#cursor)) {
      for (const record of records) this.#add(record);
      for (const problem of problems) this.#lastingProblems = report.problems.push(problem);
      this.#collect();
      yield this.#cursor.offset;
    }
    report.problems.push(...file.unfinished(this.#cursor));
    if (this.#known || this.#cursor.offset === 0) return;
    const names = TRANSCRIPT_FORMATS.map(({ name }) => name).toSorted();
    report.problems = [
      { path: file.path, message: `not a ${names.join(' or ')} transcript; open it by its own path` },
    ];
    report.unknownTypes.clear();
    this.#lastingProblems = 0;
  }

  #add(record: FoundRecord): void {
    const { object } = record;
    const format =
      this.#known?.format ?? TRANSCRIPT_FORMATS.find((candidate) => candidate.recognises(object));
    if (format) {
      this.report.format = format.id;
      this.#known ??= { format, reader: format.reader() };
      if (this.#known.reader.add(object, quoterFor(format.extractors, record))) return;
    }
    tally(this.report.unknownTypes, asText(asObject(object.payload).type ?? object.type) || '(no type)');
  }

  #collect(): void {
    if (!this.#known) return;
    const { format, reader } = this.#known;
    for (const conversation of reader.conversations()) {
      for (const draft of conversation.take()) {
        const step = stepOfDraft(draft, format);
        if (this.report.isQuoted)
          this.#builder.addOutline(step, outlineOf(draft, format), precedenceOf(step));
        else this.#builder.addCopy(step, precedenceOf(step));
      }
    }
  }
}

/** A whole transcript as one segment. */
export const indexTranscript: LongJob<TranscriptRequest, { segment: Segment; report: TranscriptReport }> = {
  name: 'transcript',
  *run(request) {
    const reading = new TranscriptReading(request);
    for (const _ of reading.read()) yield;
    return { segment: reading.take(), report: reading.report };
  },
};
