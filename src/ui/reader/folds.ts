import type { Gist, Gists } from './gists.ts';
import { PASSAGES_A_CALL, type Script } from './script.ts';

/** How much of a passage shows. `brief` is the end of an output, or the start of a long text. */
export const EXTENTS = ['line', 'brief', 'whole'] as const;
export type Extent = (typeof EXTENTS)[number];

/** How sessions are read, whichever is open. */
export interface Manner {
  /** The extent of a call. At `line`, runs of calls are folded too. */
  level: Extent;
  showsThinking: boolean;
}

/** Calls with nothing said between them, by the places of their passages. */
export interface Run {
  fold: number;
  calls: number[];
}

/** Which passages of a session show, and how much of each. */
export class Folds {
  readonly manner: Manner;
  readonly #gists: Gists;
  #script: Script;
  #runs = new Map<number, Run>();
  #runsShowThinking = false;
  /** What the reviewer has opened or closed, by the names of passages. */
  readonly #extents = new Map<string, Extent>();
  readonly #openRuns = new Map<string, boolean>();

  constructor(script: Script, gists: Gists, manner: Manner) {
    this.#script = script;
    this.#gists = gists;
    this.manner = manner;
  }

  get script(): Script {
    return this.#script;
  }

  follow(script: Script): void {
    this.#script = script;
    this.#runs.clear();
  }

  gistAt(at: number): Gist {
    return this.#gists.of(this.#script.index, this.#script.passages[at]!.record);
  }

  /** The run of the call that a passage belongs to. */
  runAt(at: number): Run {
    const { passages } = this.#script;
    if (this.#runsShowThinking !== this.manner.showsThinking) this.#runs.clear();
    this.#runsShowThinking = this.manner.showsThinking;
    let first = at;
    while (passages[first]!.part !== 'call') first++;
    const known = this.#runs.get(first);
    if (known) return known;
    while (this.#continuesRun(first)) first -= PASSAGES_A_CALL;
    const run = { fold: passages[first - 1]!.part === 'fold' ? first - 1 : first - 2, calls: [first] };
    for (let call = first + PASSAGES_A_CALL; this.#continuesRun(call); call += PASSAGES_A_CALL)
      run.calls.push(call);
    for (const call of run.calls) this.#runs.set(call, run);
    return run;
  }

  isOpen({ fold, calls }: Run): boolean {
    return (
      calls.length === 1 || (this.#openRuns.get(this.#script.nameAt(fold)) ?? this.manner.level !== 'line')
    );
  }

  /** Whether it can have any lines as things are folded now. */
  isShown(at: number): boolean {
    const { part, depth } = this.#script.passages[at]!;
    if (part === 'fold') return this.runAt(at).fold === at && this.runAt(at).calls.length > 1;
    if (part !== 'call' && part !== 'words') return true;
    if (this.#extents.size > 0 && this.#extents.has(this.#script.nameAt(at))) return true;
    if (part === 'call')
      return this.#script.deservesALook(at) || this.#isLabelled(at) || this.isOpen(this.runAt(at));
    const { followsCompaction, followsNotes } = this.gistAt(at);
    if (followsCompaction || (depth === 0 && this.#hasWords(at))) return true;
    return (followsNotes || this.#hasWords(at)) && this.isOpen(this.runAt(at));
  }

  extentAt(at: number): Extent {
    const chosen = this.#extents.get(this.#script.nameAt(at));
    if (chosen || this.manner.level !== 'line') return chosen ?? this.manner.level;
    return this.#script.passages[at]!.part === 'call' && !this.#script.deservesALook(at) ? 'line' : 'brief';
  }

  /** Unfolding a passage brings out its thinking too. */
  showsThinkingAt(at: number): boolean {
    return this.manner.showsThinking || this.#extents.get(this.#script.nameAt(at)) === 'whole';
  }

  /** A passage with an extent of its own stays in view in a folded run. Gives a way to take that back. */
  setExtent(at: number, extent: Extent): () => void {
    const name = this.#script.nameAt(at);
    const before = this.#extents.get(name);
    this.#extents.set(name, extent);
    return () => void (before ? this.#extents.set(name, before) : this.#extents.delete(name));
  }

  setOpen({ fold, calls }: Run, isOpen: boolean): void {
    this.#openRuns.set(this.#script.nameAt(fold), isOpen);
    if (!isOpen) for (let at = fold; at <= calls.at(-1)!; at++) this.#extents.delete(this.#script.nameAt(at));
  }

  /** Leaves everything to the manner again. */
  reset(): void {
    this.#extents.clear();
    this.#openRuns.clear();
  }

  #isLabelled(at: number): boolean {
    return this.#script.index.isLabelled(this.#script.passages[at]!.record);
  }

  #hasWords(at: number): boolean {
    const { followsWords, followsThought } = this.gistAt(at);
    return followsWords || (followsThought && this.manner.showsThinking);
  }

  #continuesRun(at: number): boolean {
    const [call, before] = [this.#script.passages[at], this.#script.passages[at - PASSAGES_A_CALL]];
    if (call?.part !== 'call' || before?.part !== 'call' || before.depth !== call.depth) return false;
    const { standsAlone, followsCompaction } = this.gistAt(at);
    if (standsAlone || followsCompaction || this.gistAt(at - PASSAGES_A_CALL).standsAlone) return false;
    return call.depth > 0 || !this.#hasWords(at);
  }
}
