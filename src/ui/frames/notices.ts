import { unrecognisedNotes } from '../../ingest/unrecognised.ts';
import { messageOf } from '../../model/errors.ts';
import { counted } from '../../text/format.ts';
import { span, type Line } from '../../text/line.ts';
import { wrap } from '../../text/wrap.ts';
import { hintsRow } from '../rows/hints.ts';
import type { Place } from '../state/bookmark.ts';
import type { Uses } from '../state/parts.ts';

export type NoticeNeeds = Uses<
  | 'options'
  | 'store'
  | 'focus'
  | 'views'
  | 'query'
  | 'cards'
  | 'custody'
  | 'bookmark'
  | 'history'
  | 'reviewer'
  | 'messages'
  | 'prompts'
>;

const MOST_LINES = 4;

/** These show whatever else is being said. */
function alarms({ store, query, custody: { lost } }: NoticeNeeds): (Line | false)[] {
  const failure = store.failure ?? query.matches.search.failure;
  const vanished = span(`${counted(lost.length, 'label')} written here vanished from the log  `, 'warn');
  return [
    failure !== undefined && [span(messageOf(failure), 'bad')],
    lost.length > 0 && [vanished, ...hintsRow([['U', 'restore']])],
  ];
}

function offerToResume({ query, isBlind, sample }: Place): Line {
  const manner = [query, sample && 'sample', isBlind && 'blind'].filter(Boolean).join(' · ');
  return [...hintsRow([['R', 'resume where you stopped']]), span(manner && `: ${manner}`, 'dim')];
}

/** Hints never take a key; each stays until it is acted on or no longer true. */
function hints(needs: NoticeNeeds): (Line | false)[] {
  const { store, focus, views, query, cards, custody, bookmark, history, reviewer } = needs;
  if (store.index.rowCount === 0) return [];
  const isDisputed = views.top.scope !== 'disputes' && focus.selected?.card.verdict === 'disputed';
  const recipe = history.lastStep ? undefined : query.sample?.recipe;
  return [
    ...unrecognisedNotes(store.unrecognised).map((note) => [span(note, 'warn')]),
    custody.isIgnoredByGit && [span('This log is ignored by git, so its labels reach no one else', 'warn')],
    reviewer.name === 'unknown' &&
      !needs.options.readOnly &&
      hintsRow([['a', 'give the name that your labels should carry']]),
    isDisputed &&
      hintsRow([
        ['=', 'settle this dispute by a ruling'],
        ['P', 'all disputes'],
      ]),
    bookmark.offered !== undefined && offerToResume(bookmark.offered),
    recipe !== undefined && [span('The same sample for a colleague: ', 'dim'), span(cards.mask(recipe))],
  ];
}

/** What the explorer has to say, wrapped. */
export function noticeLines(needs: NoticeNeeds, width: number): Line[] {
  const { messages, prompts, cards } = needs;
  const message = messages.current;
  const said = message ? [[span(cards.mask(message.text).slice(0, width * MOST_LINES), message.tone)]] : [];
  return [...alarms(needs), ...(message || prompts.top ? said : hints(needs))]
    .flatMap((line) => (line ? [...wrap(line, width)] : []))
    .slice(0, MOST_LINES);
}
