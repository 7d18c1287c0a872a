import { causesOf } from '../analysis/why.ts';
import type { Store } from '../ingest/store.ts';
import { resolveId } from '../query/select.ts';
import type { Tracing } from './tracing-types.ts';

export const tracing = (store: Store): Tracing => ({
  causes: (id) =>
    resolveId(store, id, (index, record) =>
      causesOf(index, index.require(record)).map(({ call, grounds }) => ({
        id: call.id,
        turn_id: call.parent,
        grounds,
      })),
    ),
});
