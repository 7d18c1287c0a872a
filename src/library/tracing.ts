import { citationsOf, type Citation } from '../analysis/cited-commits.ts';
import { causesOf, type Cause } from '../analysis/why.ts';
import { sessionChanges } from '../analysis/changes/session-changes.ts';
import { circumstancesOf } from '../analysis/why/circumstances.ts';
import { explain } from '../analysis/why/explain.ts';
import type { Explanation } from '../analysis/why/explanation.ts';
import type { LogIndex } from '../index/log-index.ts';
import { rowsWith } from '../index/threads.ts';
import { AuditError } from '../model/errors.ts';
import type { Store } from '../ingest/store.ts';
import { resolveId } from '../query/select.ts';
import type { ChangesOfSession, CitedCommit, InferredCause, Tracing, Why } from './tracing-types.ts';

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

export function whyOf({ index, causes, commits, note }: Explanation): Why {
  return {
    causes: causes.map(({ session, record, records, evidence, edit }) => {
      const { call, requests, said = null } = circumstancesOf(index, record);
      return {
        run_id: session,
        entry_id: call.id,
        evidence,
        entry_ids: records.map((one) => index.require(one).id),
        turn_id: call.parent ?? null,
        agent: call.actor ?? call.format,
        created_at: call.at ?? null,
        path: edit.path,
        request: requests.at(-1) ?? null,
        said,
      };
    }),
    commits: commits.map(({ hash, subject }) => ({ hash, subject })),
    ...(note && { note }),
  };
}

export function changesOfSession(index: LogIndex, record: number): ChangesOfSession {
  const { id, session } = index.require(record);
  if (!session) throw new AuditError(`${id} belongs to no session`);
  const { files, commits } = sessionChanges(index, rowsWith(index, 'run', session));
  return {
    files: files.map(({ record: last, ...file }) => ({ ...file, entry_id: index.require(last).id })),
    commits: commits.map(({ record: call, hash = null, subject }) => ({
      hash,
      subject,
      entry_id: index.require(call).id,
    })),
  };
}

export const tracing = (store: Store): Tracing => ({
  why: async (target) => whyOf(await explain(store, target)),
  changes: (id) => resolveId(store, id, changesOfSession),
  causes: (id) =>
    resolveId(store, id, (index, record) => causesOf(index, index.require(record)).map(inferredCauseOf)),
  async citedCommits(id) {
    const citations = await resolveId(store, id, (index, record) =>
      citationsOf(index, record, store.options),
    );
    return citations.map(citedCommitOf);
  },
});
