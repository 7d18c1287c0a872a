import { dirname } from 'node:path';
import { assertUnpacked } from '../formats/inspect-input.ts';
import { TRANSCRIPT_FORMATS } from '../formats/registry.ts';
import type { Draft } from '../formats/transcripts/draft.ts';
import type { TranscriptFormat, TranscriptReader } from '../formats/transcripts/format.ts';
import { listedIn } from '../formats/transcripts/listed.ts';
import { PACKED_START_BYTES } from '../formats/transcripts/locate.ts';
import { outlineOf } from '../formats/transcripts/outline.ts';
import { isInProject } from '../formats/transcripts/project.ts';
import { Quotable } from '../formats/transcripts/quote.ts';
import { Transcript } from '../formats/transcripts/transcript.ts';
import { workplaceIn, workplacesIn } from '../formats/transcripts/workplaces.ts';
import { noOmissions } from '../formats/transcripts/omissions.ts';
import { idleBuilder, type SegmentBuilder } from '../index/segment-builder.ts';
import type { LongJob } from '../io/job-pool.ts';
import { atStart, JsonFile, type FoundRecord } from '../io/json/json-file.ts';
import { readBytes } from '../io/json/lines.ts';
import { settledStamp } from '../io/stamp.ts';
import { tally } from '../model/collections.ts';
import { fileError } from '../model/errors.ts';
import { keyOf } from '../model/hash.ts';
import { millisOf } from '../model/time.ts';
import { asText } from '../text/json.ts';
import { noReport } from './transcript-report.ts';
import type { TranscriptPart, TranscriptReport, TranscriptRequest } from './transcript-report.ts';
import type { Segment } from '../index/segment.ts';

/** Small, so that a slice's records are gone before the collector has to move them. */
const SLICE_BYTES = 64 * 1024;
const LAST_TIME = 2 ** 44;

/** Most files are other projects', and give this. */
let nothing: Segment | undefined;

interface Known {
  format: TranscriptFormat;
  transcript: Transcript;
  reader: TranscriptReader;
  source: Quotable;
}

/**
 * Of two files that have a step, the one with more counts. A resumed session may repeat a step that had not
 * ended yet. A session's own file speaks for it before a subagent's, and the earlier before the later.
 */
function precedenceOf({ step }: Draft, { sessions }: Transcript): number {
  if (step.body.type !== 'session') return step.status === 'running' ? 1 : 2 + (step.durationMs ?? 0);
  return (sessions.isOwn(step.session!) ? 3 : 2) * LAST_TIME - (millisOf(step.at) ?? LAST_TIME);
}

const noRows = (): Record<'positions' | 'likenesses' | 'sessionRows', number[]> => ({
  positions: [],
  likenesses: [],
  sessionRows: [],
});

/** One transcript and how far it has been read. It is open only while it is read, since there may be thousands. */
export class TranscriptReading {
  readonly report = noReport();
  readonly #request: TranscriptRequest;
  readonly #cursor = atStart();
  #file: JsonFile | undefined;
  #builder: SegmentBuilder | undefined;
  #rows = noRows();
  #known: Known | undefined;
  #lastingProblems = 0;

  constructor(request: TranscriptRequest) {
    this.#request = request;
  }

  /**
   * Reads on to the end, and gives the offset reached after each slice. A failure becomes a problem.
   * `midway`: which steps can be taken before the end.
   */
  *read(midway: 'all' | 'settled'): Generator<number> {
    const { path } = this.#request;
    try {
      if (this.#cursor.offset > 0 || (yield* this.#isWanted())) yield* this.#readOn(this.#open(), midway);
    } catch (error) {
      const message = fileError('read', path, error).message.replace(`${path} `, '');
      this.report.problems = [{ path, message }];
      this.report.grounds.hasFailed = true;
    } finally {
      this.#file?.close();
      this.#file = undefined;
    }
  }

  /** The steps that are new or have changed since the last call. */
  take(): TranscriptPart {
    const part = { segment: this.#builder?.finish() ?? (nothing ??= idleBuilder().finish()), ...this.#rows };
    this.#builder = undefined;
    this.#rows = noRows();
    return part;
  }

  #open(mostPacked?: number): JsonFile {
    this.#file?.close();
    this.#file = undefined;
    const file = (this.#file = new JsonFile(this.#request.path, this.#request.fd, mostPacked));
    this.report.mark = file.mark;
    assertUnpacked(file);
    return file;
  }

  /** Whether the agent worked in the project at any time. */
  *#isWanted(): Generator<number, boolean> {
    const { report } = this;
    const { project, searchedTo } = this.#request;
    if (!project) return true;
    const file = this.#open(PACKED_START_BYTES);
    for (const found of workplacesIn(file, searchedTo)) {
      if (typeof found === 'number') yield found;
      else {
        report.grounds.places.push(found);
        if (isInProject(project, found)) return Boolean((report.place = found));
        report.place ??= found;
      }
    }
    report.elsewhereTo = file.wholeLinesEnd;
    return false;
  }

  *#readOn(file: JsonFile, midway: 'all' | 'settled'): Generator<number> {
    const { report } = this;
    const companion = TRANSCRIPT_FORMATS.map((format) => format.companionAt?.(file.path)).find(Boolean);
    const passesOver = (start: string): string | undefined =>
      companion ?? this.#known?.format.passesOver?.(start);
    report.problems.length = this.#lastingProblems;
    for (const { records, passedOver, problems } of file.read(this.#cursor, SLICE_BYTES, passesOver)) {
      for (const record of records) this.#add(record);
      for (const type of passedOver) tally(report.omissions.left_out, type);
      for (const problem of problems) this.#lastingProblems = report.problems.push(problem);
      this.#collect(midway);
      yield this.#cursor.offset;
    }
    this.#collect('all');
    report.strays = this.#known?.transcript.strays() ?? [];
    report.problems.push(...file.unfinished(this.#cursor));
    if (this.#known || companion || this.#cursor.offset === 0) return;
    report.problems = [
      { path: file.path, message: "not a coding agent's transcript; open it by its own path" },
    ];
    report.omissions = noOmissions();
    this.#lastingProblems = 0;
  }

  #recognise({ object }: FoundRecord): Known | undefined {
    const format = TRANSCRIPT_FORMATS.find((candidate) => candidate.recognises(object));
    if (!format) return undefined;
    this.report.format = format.id;
    const transcript = new Transcript(format.id, this.#request.path);
    const read = (offset: number, length: number): Buffer => readBytes(this.#file!.textFd, offset, length);
    return {
      format,
      transcript,
      reader: format.reader(transcript),
      source: new Quotable(format.extractors, read),
    };
  }

  #add(record: FoundRecord): void {
    const { object } = record;
    const known = (this.#known ??= this.#recognise(record));
    this.report.grounds.start ??= workplaceIn(object, this.#request.path);
    this.report.place ??= this.report.grounds.start;
    this.#tell(record, known);
    if (known?.format.listKey)
      for (const listed of listedIn(record, known.format.listKey)) this.#tell(listed, known);
  }

  #tell(record: FoundRecord, known: Known | undefined): void {
    const { object } = record;
    const fate =
      known?.reader.add(object, (name, part) => known.source.quote(record, name, part)) ?? 'unknown';
    if (fate !== 'read')
      tally(
        this.report.omissions[fate],
        (known?.format.typeOf(object) ?? asText(object.type)) || '(no type)',
      );
  }

  #restOn(spill: string): void {
    const { spills } = this.report.grounds;
    for (const path of [spill, dirname(spill)]) if (!spills.has(path)) spills.set(path, settledStamp(path));
  }

  #collect(which: 'all' | 'settled'): void {
    if (!this.#known) return;
    const { format, transcript } = this.#known;
    const { path, fd } = this.#request;
    const whence = { format, path: fd === undefined ? path : undefined };
    const { positions, likenesses, sessionRows } = this.#rows;
    Object.assign(this.report, { name: transcript.name, ancestors: [...transcript.ancestors] });
    for (const draft of transcript.drafts.take(which)) {
      const outlined = outlineOf(draft, whence);
      if (outlined.spill) this.#restOn(outlined.spill);
      if (draft.step.body.type === 'session') sessionRows.push(positions.length);
      (this.#builder ??= idleBuilder()).addOutline(outlined.step, outlined, precedenceOf(draft, transcript));
      positions.push(draft.position);
      likenesses.push(draft.likeness ? keyOf(draft.likeness) : 0);
    }
  }
}

/** A whole transcript as one part. */
export const indexTranscript: LongJob<TranscriptRequest, { part: TranscriptPart; report: TranscriptReport }> =
  {
    name: 'transcript',
    *run(request) {
      const reading = new TranscriptReading(request);
      for (const _ of reading.read('settled')) yield;
      return { part: reading.take(), report: reading.report };
    },
  };
