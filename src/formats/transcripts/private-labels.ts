import { join } from 'node:path';
import { statIfPresent } from '../../io/paths.ts';
import { toEntry, type Entry } from '../../model/entry.ts';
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

  constructor(env: NodeJS.ProcessEnv) {
    this.path = join(dataFolder(env), 'transcript-labels.jsonl');
  }

  /** The labels on an entry, and the labels on those. */
  on(id: string): Entry[] {
    const labels = new Set(this.#byParent.get(id));
    for (const label of labels) for (const child of this.#byParent.get(label.id) ?? []) labels.add(child);
    return [...labels];
  }

  /** What was appended since the last call. */
  *read(): Generator<[Entry, Whence]> {
    if ((statIfPresent(this.path)?.size ?? 0) <= this.#cursor.offset) return;
    const file = new JsonFile(this.path);
    try {
      for (const { objects } of file.read(this.#cursor)) {
        for (const entry of objects.map(toEntry)) {
          const whence = entry.kind === 'label' ? this.#addLabel(entry) : whenceOf(entry);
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
    return this.#whence.get(parent);
  }
}

/** A subagent shares its parent's session, but has a file of its own. */
export const sessionOf = ({ extra }: Entry): string => `${asText(extra?.run_id)} ${asText(extra?.agent_id)}`;

function whenceOf(entry: Entry): Whence {
  const { extra = {} } = entry;
  return { transcript: asText(extra.transcript), cwd: asText(extra.cwd), sessionId: sessionOf(entry) };
}
