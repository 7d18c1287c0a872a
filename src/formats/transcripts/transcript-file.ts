import type { Entry } from '../../model/entry.ts';
import { AuditError, type Problem } from '../../model/errors.ts';
import { asObject, asText, type JsonObject } from '../../text/json.ts';
import { packingOf } from '../inspect-input.ts';
import { atStart, JsonFile, type Cursor } from '../../io/json/json-file.ts';
import { claudeCode, isClaudeRecord } from './claude-code.ts';
import { codex, isCodexRecord } from './codex.ts';
import type { Dialect } from './dialect.ts';

export const isTranscriptRecord = (record: JsonObject): boolean =>
  isClaudeRecord(record) || isCodexRecord(record);

const HEAD_SLICE = 8 * 1024;

/** The folder that the agent worked in. Reads no further than the first record that says. */
function workingDirectoryOf(file: JsonFile): string | undefined {
  for (const { objects } of file.read(atStart(), HEAD_SLICE)) {
    const cwd = objects.map((record) => asText(record.cwd ?? asObject(record.payload).cwd)).find(Boolean);
    if (cwd) return cwd;
  }
  return undefined;
}

/** One transcript and how far it has been read. It is open only while it is read, since there may be thousands. */
export class TranscriptFile {
  readonly path: string;
  /** What the file's inode, size and time were when it was last read. */
  version = '';
  problems: Problem[] = [];
  unknownTypes = new Map<string, number>();
  cwd = '';
  readonly #piped: JsonFile | undefined;
  #cursor: Cursor = atStart();
  #dialect: Dialect | undefined;
  #lasting = 0;
  #isElsewhere = false;

  constructor(path: string, piped?: JsonFile) {
    this.path = path;
    this.#piped = piped;
  }

  get isPiped(): boolean {
    return this.#piped !== undefined;
  }

  /** Frees what is needed only to go on reading. If the file grows after all, it is read again from its start. */
  forget(): void {
    this.#dialect = undefined;
    this.#cursor = atStart();
  }

  /** Gives the new and changed entries, a slice at a time, with the share of the file that has been read. */
  *read(isWanted?: (cwd: string) => boolean): Generator<[Entry[], number]> {
    if (this.#isElsewhere) return;
    const file = this.#piped ?? new JsonFile(this.path);
    try {
      this.#piped?.check();
      const packing = packingOf(file);
      if (packing) throw new AuditError(`${this.path} ${packing}`);
      if (file.size < this.#cursor.offset || !file.isPlainLines) this.forget();
      if (this.#cursor.offset === 0) {
        const cwd = workingDirectoryOf(file);
        this.#isElsewhere = cwd !== undefined && isWanted?.(cwd) === false;
        if (isWanted && (this.#isElsewhere || cwd === undefined)) return;
        [this.cwd, this.#lasting, this.unknownTypes] = [cwd ?? '', 0, new Map()];
      }
      this.problems.length = this.#lasting;
      for (const { objects, problems, progress } of file.read(this.#cursor)) {
        for (const record of objects) this.#add(record);
        this.#lasting = this.problems.push(...problems);
        yield [
          [...(this.#dialect?.conversations() ?? [])].flatMap((conversation) => conversation.take()),
          progress,
        ];
      }
      this.problems.push(...file.unfinished(this.#cursor));
      if (!this.#dialect && this.#cursor.offset > 0) {
        this.problems = [
          { path: this.path, message: 'not a Claude Code or Codex transcript; open it by its own path' },
        ];
        this.unknownTypes.clear();
        this.forget();
      }
    } finally {
      if (!this.#piped) file.close();
    }
  }

  #add(record: JsonObject): void {
    this.#dialect ??= isCodexRecord(record) ? codex() : isClaudeRecord(record) ? claudeCode() : undefined;
    if (this.#dialect?.add(record)) return;
    const type = asText(asObject(record.payload).type ?? record.type) || '(no type)';
    this.unknownTypes.set(type, (this.unknownTypes.get(type) ?? 0) + 1);
  }
}
