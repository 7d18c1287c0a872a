export interface InferredCause {
  id: string;
  turn_id: string | undefined;
  grounds: string;
}

/** A hash in the reason for a change, and what the local repository says of it. */
export type CitedCommit = { cited: string } & (
  | { hash: string; subject: string; files: { path: string; added: number; removed: number }[] }
  | { hash: null; note: string }
);

/** A session that wrote what was asked about. It is an inference. */
export interface WhyCause {
  run_id: string;
  /** The call that wrote the most of it, or for a whole file the last. */
  entry_id: string;
  evidence: string;
  /** All the session's calls that wrote some of it, oldest first. */
  entry_ids: string[];
  turn_id: string | null;
  agent: string;
  created_at: string | null;
  /** As the call named it. */
  path: string;
  /** The person's last prompt, and the agent's last words, before the call. */
  request: string | null;
  said: string | null;
}

export interface Why {
  /** The likeliest first; for a whole file, the newest. Weak evidence gives none. */
  causes: WhyCause[];
  /** The commit asked about, or those that last changed the lines. */
  commits: { hash: string; subject: string }[];
  /** Why nobody is named, or what is left over. */
  note?: string;
}

export interface ChangesOfSession {
  files: { path: string; added: number; removed: number; entry_id: string }[];
  /** A commit made quietly has no hash in the transcript. */
  commits: { hash: string | null; subject: string; entry_id: string }[];
}

export interface Tracing {
  /** Who wrote `FILE:LINE[-LINE]`, `COMMIT`, `FILE`, or the commits that the close with this id cites. */
  why: (target: string) => Promise<Why>;
  /** The files that a session changed and the commits that it made, by its id or that of any of its entries. */
  changes: (id: string) => Promise<ChangesOfSession>;
  /** The calls that may have made a change to an issue, the likeliest first. */
  causes: (id: string) => Promise<InferredCause[]>;
  /** The commits that the reason for a change cites. */
  citedCommits: (id: string) => Promise<CitedCommit[]>;
}
