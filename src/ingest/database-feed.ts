import type { Input } from '../formats/format.ts';
import { inspectInput } from '../formats/inspect-input.ts';
import { TRANSCRIPT_FORMATS } from '../formats/registry.ts';
import { DatabaseSource } from '../formats/transcripts/database-source.ts';
import type { TranscriptFormat } from '../formats/transcripts/format.ts';
import { agentDatabases } from '../formats/transcripts/locate.ts';
import { isInProject, projectAt } from '../formats/transcripts/project.ts';
import { realPath } from '../io/paths.ts';
import { Database } from '../io/sqlite.ts';
import { messageOf } from '../model/errors.ts';
import type { Feed } from './feed.ts';
import { SourceFeed } from './source-feed.ts';
import type { TranscriptFeed, TranscriptFeedOptions } from './transcript-feed.ts';
import { unknownTypesNote } from './transcript-notes.ts';

export const agentOfDatabase = (input: Input): TranscriptFormat | undefined =>
  input.type === 'sqlite'
    ? TRANSCRIPT_FORMATS.find(({ database }) => database?.recognises(input.tables))
    : undefined;

/** An agent's database. Its steps are copied as a store's are, and labelled in private as a transcript's are. */
class DatabaseFeed extends SourceFeed {
  readonly #transcripts: TranscriptFeed;
  readonly #path: string;

  constructor(
    path: string,
    source: DatabaseSource,
    transcripts: TranscriptFeed,
    { index, pool, rankOf }: TranscriptFeedOptions,
  ) {
    const home = transcripts.labels.homeFor(path, (session) => source.folderOf(session));
    const rank = rankOf(path);
    super({ source, index, pool, originFor: () => ({ rank, home, reviser: transcripts }) });
    [this.#transcripts, this.#path] = [transcripts, path];
    transcripts.labels.expect(path);
  }

  override async drain(afterSlice: () => void): Promise<void> {
    const { labels } = this.#transcripts;
    await super.drain(() => {
      labels.attach();
      afterSlice();
    });
    labels.arrived(this.#path);
  }

  notes(): string[] {
    return unknownTypesNote(this.omissions());
  }
}

/** Adds a feed for each database among the inputs, and for the agents' own if their transcripts are asked for. */
export async function openDatabases(
  transcripts: TranscriptFeed,
  options: TranscriptFeedOptions,
  feeds: Feed[],
): Promise<void> {
  const { inputs, env, others } = options;
  const open = async (input: Input, isWanted: (folder: string) => boolean): Promise<void> => {
    const format = agentOfDatabase(input);
    if (!format) return;
    const source = new DatabaseSource(await Database.open(input.path), format, isWanted);
    feeds.push(new DatabaseFeed(input.path, source, transcripts, options));
    others.databases.push(source);
  };
  for (const input of inputs) await open(input, () => true);
  const named = inputs.flatMap(({ type, path }) => (type === 'sqlite' ? realPath(path) : []));
  for (const path of options.transcripts ? agentDatabases(env) : []) {
    if (named.includes(realPath(path))) continue;
    const project = options.allProjects ? undefined : projectAt(options);
    const known = new Map<string, boolean>();
    const isWanted = (folder: string): boolean =>
      known.get(folder) ?? known.set(folder, !project || isInProject(project, { folder })).get(folder)!;
    // It may hold any project's sessions, so it is named but is not this log's problem.
    await inspectInput(path)
      .then((input) => open(input, isWanted))
      .catch((error: unknown) => others.notes.push(messageOf(error)));
  }
}
