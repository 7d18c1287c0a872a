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

export interface Tracing {
  /** The calls that may have made a change to an issue, the likeliest first. */
  causes: (id: string) => Promise<InferredCause[]>;
  /** The commits that the reason for a change cites. */
  citedCommits: (id: string) => Promise<CitedCommit[]>;
}
