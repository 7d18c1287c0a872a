import type { Store } from '../../ingest/store.ts';
import { displayPath } from '../../io/paths.ts';
import { noWorkspace } from '../../formats/beads/workspace.ts';
import { code, line, prose, section, type Block } from '../../render/document.ts';
import { counted } from '../../text/format.ts';
import { hintsRow } from '../rows/hints.ts';
import type { Query } from '../state/query.ts';

function situation(store: Store): string {
  const [first] = store.targets.list;
  if (!first)
    return (
      store.notes()[0] ??
      (store.options.env.BEADS_DIR ? `${noWorkspace(store.options).message}.` : 'There is no Beads log here.')
    );
  const name = displayPath(store.missing[0] ?? first.path, store.options);
  if (store.missing.length > 0) return `${name} does not exist. It will show here as soon as it does.`;
  if (store.problemCount > 0)
    return `${name} has no entry that can be read. Press ! for its ${counted(store.problemCount, 'problem')}.`;
  return `${name} is empty. New entries will show here as they come.`;
}

/** Why a log that has entries shows none. */
function whyNoRows(store: Store, { text, unit, sample }: Query): string {
  if (text.trim() !== '') return 'Nothing matches. Esc clears the query.';
  if (store.missing.length > 0) return situation(store);
  if (sample) return 'Nothing of the sample is left in the log.';
  return unit === 'sessions' ? 'No session is left. Tab shows the entries.' : 'No entry is left.';
}

/** What stands in place of a list with no rows. */
export function emptyBlocks(store: Store, query: Query): Block[] {
  const { matches } = query;
  if (store.hasOpenPipe && store.index.rowCount === 0) return [prose('Waiting for input…', 'dim')];
  if (!matches.search.isComplete || (matches.search.failure && store.index.rowCount > 0)) return [];
  if (store.index.rowCount > 0) return [prose(whyNoRows(store, query), 'dim')];
  return [
    prose(situation(store), 'bold'),
    ...section(
      'To see what coding agents did in this project',
      store.options.transcripts
        ? []
        : [line(hintsRow([['T', 'opens its transcripts (auditlens --transcripts)']]))],
    ),
    ...section('To turn logging on in a Beads project', [
      ...code('bd config set audit.enabled true'),
      prose('or set BD_AUDIT_ENABLED=1. bd then logs every change of status, assignee and priority.', 'dim'),
    ]),
    ...section('To look around first', [
      line(hintsRow([['d', 'opens the demo, an invented log that is safe to label (auditlens demo)']])),
    ]),
  ];
}
