import { dirname, join } from 'node:path';
import { stepsOfRecord } from '../formats/beads/records.ts';
import { STORE_FORMATS, TRANSCRIPT_FORMATS } from '../formats/registry.ts';
import { isWithin, realPath, statIfPresent, type Context } from '../io/paths.ts';
import { AuditError } from '../model/errors.ts';
import { assertAppendable, hasNoKnownShape, isAppendable } from '../formats/beads/appendable.ts';
import { inspectInput, inspectJson } from '../formats/inspect-input.ts';
import { JsonFile } from '../io/json/json-file.ts';
import { jsonSource } from '../formats/json-source.ts';
import type { Input, Source, StoreFormat } from '../formats/format.ts';
import type { Cache } from '../cache/cache.ts';
import { agentOfDatabase, openDatabases } from './database-feed.ts';
import type { Feed } from './feed.ts';
import { contentsOf, isTranscript } from './folder-contents.ts';
import type { JobPool } from '../io/job-pool.ts';
import { LineFeed, type Tuning } from './line-feed.ts';
import type { LogIndex } from '../index/log-index.ts';
import { sidecarOf, type LabelHome, type Origin } from '../index/origin.ts';
import { hadLabelled } from './private-labels.ts';
import { SourceFeed } from './source-feed.ts';
import type { Target } from './targets.ts';
import { TitleFeed } from './title-feed.ts';
import { TranscriptFeed, type TranscriptFeedOptions } from './transcript-feed.ts';
import type { Others, Scope } from './transcript-files.ts';

export interface FeedPlan extends Context, Scope, Pick<TranscriptFeedOptions, 'onLongReading'> {
  targets: readonly Target[];
  labelsFile: string | undefined;
  index: LogIndex;
  pool: JobPool;
  tuning: Tuning;
  cache: Cache | undefined;
}

/** What the targets hold. A folder gives way to what is in it. */
async function* inputsOf(plan: FeedPlan, others: Others): AsyncGenerator<Input> {
  for (const { path, pipe } of plan.targets) {
    if (pipe && !pipe.isReadable) continue;
    const input = pipe ? inspectJson(new JsonFile(path, pipe.spool.fd)) : await inspectInput(path);
    if (input.type !== 'folder') {
      yield input;
      continue;
    }
    const { files, mayHoldTranscripts } = await contentsOf(path, others);
    yield* files;
    if (mayHoldTranscripts || hadLabelled(path, plan)) yield input;
    else if (
      files.length === 0 &&
      !plan.targets.some((other) => other.path !== path && isWithin(other.path, path))
    )
      throw new AuditError(
        others.notes[0] ??
          `${path} is a folder with no log, transcript, trace or dataset in it; name a file to open it whatever its shape`,
      );
  }
}

function holdsTranscripts(input: Input, context: Context): boolean {
  if (input.type === 'json') return isTranscript(input);
  if (input.type === 'sqlite') return agentOfDatabase(input) !== undefined;
  return input.type === 'folder' || hadLabelled(input.path, context);
}

function unknownDatabase(path: string): AuditError {
  const known = [...STORE_FORMATS, ...TRANSCRIPT_FORMATS.map(({ database }) => database)].flatMap(
    (one) => one?.holds ?? [],
  );
  return new AuditError(
    `${path} is a SQLite database with neither ${known.join(' nor ')}; name one that has`,
  );
}

/**
 * Recognises each target by its content and makes the feeds for it, with those for its labels and titles.
 * They are added to `feeds` one by one, so that the caller can close them if a later target is refused.
 */
export async function openFeeds(
  plan: FeedPlan,
  feeds: Feed[],
): Promise<Record<'missing' | 'unrecognised', string[]>> {
  const { targets, index, pool, tuning, cache } = plan;
  const ranks = new Map(targets.map(({ path }, rank) => [path, rank]));
  const rankOf = (path: string): number => ranks.get(path) ?? ranks.set(path, ranks.size).size - 1;
  const isPiped = (path: string): boolean => targets.some((target) => target.pipe && target.path === path);
  const labelFiles = new Set(plan.labelsFile ? [plan.labelsFile] : []);
  const missing: string[] = [];
  const unrecognised: string[] = [];

  const addSidecars = (path: string): void => {
    labelFiles.add(sidecarOf(path));
    // Labels may also have been written beside a link to the file.
    if (statIfPresent(`${path}.labels.jsonl`)) labelFiles.add(realPath(`${path}.labels.jsonl`));
  };
  const addLines = (path: string, file: JsonFile | undefined, home: LabelHome): void => {
    feeds.push(new LineFeed({ path, file, home, rank: rankOf(path), index, pool, tuning, cache }));
  };
  const addSource = (source: Source, inputs: readonly Input[]): void => {
    const originFor = (path: string): Pick<Origin, 'rank' | 'home'> => ({
      rank: rankOf(path),
      home: isPiped(path) ? { type: 'pipe' } : { type: 'sidecar', path: sidecarOf(path) },
    });
    feeds.push(new SourceFeed({ source, index, pool, originFor }));
    for (const { path } of inputs) if (!isPiped(path)) addSidecars(path);
  };

  if (plan.labelsFile) await assertAppendable(plan.labelsFile);
  const byFormat = new Map<StoreFormat, Input[]>();
  const transcripts: Input[] = [];
  const titleFiles = new Set<string>();
  const others: Others = { paths: new Set([...ranks.keys(), ...labelFiles]), databases: [], notes: [] };
  for await (const input of inputsOf(plan, others)) {
    // A session that is one value with its `messages` would pass for a row of a dataset too.
    if (holdsTranscripts(input, plan)) {
      transcripts.push(input);
      continue;
    }
    const format = STORE_FORMATS.find((candidate) => candidate.recognises(input));
    // The order in which the inputs are read must not decide their ranks.
    rankOf(input.path);
    if (format) {
      byFormat.set(format, [...(byFormat.get(format) ?? []), input]);
      continue;
    }
    if (input.type === 'sqlite') throw unknownDatabase(input.path);
    const isPipe = isPiped(input.path);
    const file = input.type === 'json' ? input.file : undefined;
    if (!file) missing.push(input.path);
    else if (hasNoKnownShape(input)) unrecognised.push(input.path);
    const sidecar = isPipe || isAppendable(input) ? undefined : sidecarOf(input.path);
    const home: LabelHome = sidecar ? { type: 'sidecar', path: sidecar } : { type: 'log', path: input.path };
    if (sidecar) addSidecars(input.path);
    if (file && !file.isPlainLines) addSource(jsonSource(file, stepsOfRecord), [input]);
    else addLines(input.path, file, isPipe ? { type: 'pipe' } : home);
    if (!isPipe) titleFiles.add(join(dirname(input.path), 'issues.jsonl'));
  }
  for (const [format, inputs] of byFormat) {
    for (const source of await format.open(inputs)) addSource(source, inputs);
  }
  if (plan.transcripts || transcripts.length > 0 || others.notes.length > 0) {
    const options = { ...plan, inputs: transcripts, rankOf, others };
    const feed = new TranscriptFeed(options);
    feeds.push(feed);
    await openDatabases(feed, options, feeds);
  }
  for (const path of labelFiles) {
    if (!targets.some((target) => realPath(target.path) === realPath(path)))
      addLines(path, undefined, { type: 'sidecar', path });
  }
  for (const path of titleFiles) feeds.push(new TitleFeed(path, index));
  return { missing, unrecognised };
}
