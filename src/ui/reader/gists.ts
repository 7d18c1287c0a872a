import { basename } from 'node:path';
import type { LogIndex } from '../../index/log-index.ts';
import type { Store } from '../../ingest/store.ts';
import { is, type Aside, type Step } from '../../model/step.ts';

/** What it takes of a call to fold it, without keeping its text. */
export interface Gist {
  tool: string;
  /** In a word or two each: the files that it changes, and what it runs or reads. */
  changes: string[];
  uses: string[];
  /** What came just before it: words that part it from the call before, a machine's notes, or thinking. */
  followsWords: boolean;
  followsNotes: boolean;
  followsThought: boolean;
  followsCompaction: boolean;
  /** It asks the person or starts a subagent, and so is never one of a run. */
  standsAlone: boolean;
}

const PREAMBLE = /^(?:\s*(?:(?:cd|echo|export|set) [^;&\n]*(?:&&|;|\n)|#.*\n|\w+=\S*(?:\s*&&)?))*\s*/;
const PROGRAM =
  /^(?:[\w.~-]*\/)*((?:bd|bun|cargo|docker|gh|git|go|make|mise|mix|npm|npx|pnpm|uv|yarn)(?: run)? [a-z][\w:-]*|[\w.-]+)/;

/** What a command runs, such as `git push`, past the changes of folder and the settings that it starts with. */
const programOf = (command: string): string[] =>
  PROGRAM.exec(command.slice(0, 500).replace(PREAMBLE, ''))?.slice(1) ?? [];

/** Some projects have a hook speak before every call, so these fold away with the calls. */
const isNote = (kind: Aside['kind']): boolean => kind === 'hook' || kind === 'context';

function gistOf(step: Step | undefined): Gist {
  const call = step && is(step, 'tool-call') ? step.body : undefined;
  const kinds = call?.asides?.map(({ kind }) => kind) ?? [];
  const { edits = [], commands = [], reads = [] } = call?.action ?? {};
  return {
    tool: call?.tool ?? '',
    changes: edits.map(({ path }) => basename(path)),
    uses: [...commands.flatMap(programOf), ...reads.map((path) => basename(path))],
    followsWords: Boolean(call?.remark) || kinds.some((kind) => kind !== 'thinking' && !isNote(kind)),
    followsNotes: kinds.some(isNote),
    followsThought: kinds.includes('thinking'),
    followsCompaction: Boolean(call?.followsCompaction),
    standsAlone: !call || Boolean(call.spawned) || Boolean(call.action?.questions?.length),
  };
}

/** The gists of the calls that have come near the screen. */
export class Gists {
  readonly #known = new WeakMap<LogIndex, Map<number, Gist>>();

  constructor(store: Store) {
    store.subscribe(({ touched }) => {
      for (const record of touched) this.#known.get(store.index)?.delete(record);
    });
  }

  of(index: LogIndex, record: number): Gist {
    if (!this.#known.has(index)) this.#known.set(index, new Map());
    const known = this.#known.get(index)!;
    if (!known.has(record)) known.set(record, gistOf(index.step(record)));
    return known.get(record)!;
  }
}
