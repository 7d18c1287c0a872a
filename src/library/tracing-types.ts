export interface InferredCause {
  id: string;
  turn_id: string | undefined;
  grounds: string;
}

export interface Tracing {
  /** The calls that may have made a change to an issue, the likeliest first. */
  causes: (id: string) => Promise<InferredCause[]>;
}
