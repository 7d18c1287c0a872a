import { join } from 'node:path';
import { statInput } from '../../io/paths.ts';
import { toEntry, type Entry } from '../../model/entry.ts';
import type { Problem } from '../../model/errors.ts';
import { asText } from '../../text/json.ts';
import { atStart, JsonFile } from '../../io/json/json-file.ts';
import { dataFolder } from '../../io/user-folders.ts';

/** Where a labelled entry was read from. */
export interface Whence {
  transcript: string;
  cwd: string;
  sessionId: string;
}

/** The user's labels on transcripts, each after a copy of its entry. One file serves every project. */
export class PrivateLabels {
  readonly path: string;
  #cursor = atStart();
  readonly #whence = new Map<string, Whence>();
  readonly #byParent = new Map<string, Entry[]>();
  /** By the id of a label, and of an entry for its latest: a copy, and then those of its calls. */
  readonly #copies = new Map<string, readonly Entry[]>();
  readonly problems: Problem[] = [];

  constructor(env: NodeJS.ProcessEnv) {
    this.path = join(dataFolder(env), 'transcript-labels.jsonl');
  }

  /** The labels on an entry, and the labels on those. */
  on(id: string): Entry[] {
    const labels = new Set(this.#byParent.get(id));
    for (const label of labels) for (const child of this.#byParent.get(label.id) ?? []) labels.add(child);
    return [...labels];
  }

  /** A label that was written to another file has no place among the copies, and goes by the latest. */
  copiesFor({ id, parent_id = '' }: Entry): readonly Entry[] | undefined {
    return this.#copies.get(id) ?? this.#copies.get(parent_id);
  }

  /** What was appended since the last call. */
  *read(): Generator<[Entry, Whence]> {
    if ((statInput(this.path)?.size ?? 0) <= this.#cursor.offset) return;
    const file = new JsonFile(this.path);
    try {
      for (const { objects, problems } of file.read(this.#cursor)) {
        for (const problem of problems) this.problems.push(problem);
        for (const entry of objects.map(toEntry)) {
          const whence = entry.kind === 'label' ? this.#addLabel(entry) : this.#addCopy(entry);
          if (!whence) continue;
          this.#whence.set(entry.id, whence);
          yield [entry, whence];
        }
      }
    } finally {
      file.close();
    }
  }

  #addLabel(label: Entry): Whence | undefined {
    const parent = label.parent_id ?? '';
    this.#byParent.set(parent, [...(this.#byParent.get(parent) ?? []), label]);
    const copies = this.#copies.get(parent);
    if (copies) this.#copies.set(label.id, copies);
    return this.#whence.get(parent);
  }

  #addCopy(copy: Entry): Whence {
    const turnId = asText(copy.extra?.turn_id);
    const turn = this.#copies.get(turnId);
    if (turn) this.#copies.set(turnId, [...turn.filter(({ id }) => id !== copy.id), copy]);
    this.#copies.set(copy.id, [copy]);
    return whenceOf(copy);
  }
}

/** A subagent shares its parent's session, but has a file of its own. */
export const sessionOf = ({ extra }: Entry): string => `${asText(extra?.run_id)} ${asText(extra?.agent_id)}`;

function whenceOf(entry: Entry): Whence {
  const { extra = {} } = entry;
  return { transcript: asText(extra.transcript), cwd: asText(extra.cwd), sessionId: sessionOf(entry) };
}
