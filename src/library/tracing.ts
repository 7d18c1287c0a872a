import { citationsOf, type Citation } from '../analysis/cited-commits.ts';
import { causesOf, type Cause } from '../analysis/why.ts';
import type { Store } from '../ingest/store.ts';
import { resolveId } from '../query/select.ts';
import type { CitedCommit, InferredCause, Tracing } from './tracing-types.ts';

export const inferredCauseOf = ({ call, grounds }: Cause): InferredCause => ({
  id: call.id,
  turn_id: call.parent,
  grounds,
});

export function citedCommitOf(citation: Citation): CitedCommit {
  const { cited, commit } = citation;
  if (!commit) return { cited, hash: null, note: citation.absence };
  return { cited, hash: commit.hash, subject: commit.subject, files: citation.files };
}

export const tracing = (store: Store): Tracing => ({
  causes: (id) =>
    resolveId(store, id, (index, record) => causesOf(index, index.require(record)).map(inferredCauseOf)),
  async citedCommits(id) {
    const citations = await resolveId(store, id, (index, record) =>
      citationsOf(index, record, store.options),
    );
    return citations.map(citedCommitOf);
  },
});
