import { citationsOf, hashesCitedBy } from '../../analysis/cited-commits.ts';
import { CAUSE_WINDOW_MS, causesOf, hasTranscripts } from '../../analysis/why.ts';
import { commitText } from '../../io/git/commits.ts';
import type { Context } from '../../io/paths.ts';
import { is, type Step } from '../../model/step.ts';
import { describe } from '../../render/describe.ts';
import { localTime } from '../../text/format.ts';
import { visibleLines } from '../../text/visible.ts';
import { Handle } from '../state/handle.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import { openPicker, type Option } from '../views/picker.ts';
import type { Actions } from './action.ts';
import { openStory, type OpeningNeeds } from './opening.ts';
import { showInPager } from './paging.ts';

type Needs = OpeningNeeds & Uses<'focus' | 'messages' | 'host'>;

/** A call that may lie behind a change. */
interface Lead extends Option {
  handle: Handle;
  grounds: string;
}

/** From an entry to the story around it, and to the commits that it cites. */
export function tracingActions(needs: Needs): Actions<'showThread' | 'showWhy' | 'showCommit'> {
  const { store, focus, views, cards, messages } = needs;

  function follow({ handle, grounds }: Lead): void {
    openStory(needs, handle, { isExact: true });
    messages.say(`Inferred: ${grounds}`);
  }

  function callsBehind(step: Step): Lead[] {
    const { index } = store;
    return causesOf(index, step).map(({ record, call, grounds }) => ({
      handle: new Handle(index, record),
      grounds,
      value: `${localTime(index.timeOf(record)).slice(11)} ${describe(call).summary}`,
      note: grounds.replace(/^.*, and the change came /, ''),
    }));
  }

  /** The edits that wrote the commits that an entry cites, or else why none is known. */
  async function editsBehind(handle: Handle): Promise<{ leads: Lead[]; note?: string }> {
    const { explainCitations } = await import('../../analysis/why/explain.ts');
    const cited = handle.recordIn(store.index);
    if (cited === undefined) throw new Refusal('That entry has left the log');
    const { index, causes, note } = await explainCitations(store, cited);
    messages.clear();
    const leads = causes.map(({ record, edit, evidence }) => ({
      handle: new Handle(index, record),
      grounds: `this session wrote the cited commit: ${evidence}`,
      value: `${localTime(index.timeOf(record)).slice(11)} wrote the commit: ${edit.path}`,
      note: evidence,
    }));
    return { leads, note };
  }

  function whyNoTranscripts(citesCommit: boolean): string {
    const advice = 'No transcripts are open; run again with --transcripts, or name their files too';
    return `${store.notes()[0] ?? advice}${citesCommit ? '. C shows the cited commit' : ''}`;
  }

  async function pageCommit({ repository, hash }: { repository: Context; hash: string }): Promise<void> {
    await showInPager(needs, visibleLines(cards.mask(await commitText(repository, hash))));
  }

  return {
    showThread() {
      if (views.top.scope === 'thread' || views.top.scope === 'reader') views.close();
      else openStory(needs, focus.require().handle);
    },
    async showWhy() {
      const { handle, stored: step } = focus.require();
      if (!is(step, 'change')) throw new Refusal('w finds the call behind a change; select a field_change');
      const citesCommit = hashesCitedBy(step).length > 0;
      if (citesCommit) messages.say('Tracing the commit…');
      await store.load();
      if (!hasTranscripts(store.index)) throw new Refusal(whyNoTranscripts(citesCommit));
      const edits = citesCommit ? await editsBehind(handle) : undefined;
      const options = [...callsBehind(step), ...(edits?.leads ?? [])];
      if (options.length === 0)
        throw new Refusal(
          `No call in the open transcripts makes this change to ${step.issues?.[0]} within ${CAUSE_WINDOW_MS / 60_000} minutes of it${edits?.note ? `. Of its commit: ${edits.note}` : ''}`,
        );
      if (options.length === 1) return follow(options[0]!);
      const title = `${options.length} calls fit this change; choose:`;
      await openPicker({ views, cards }, { title, options, onChoose: follow });
    },
    async showCommit() {
      const citations = await citationsOf(store.index, focus.require().card.record, store.options);
      if (citations.length === 0)
        throw new Refusal('C shows the commit that a reason cites; this entry cites none');
      const options = citations.flatMap((one) =>
        one.commit
          ? {
              value: one.cited.slice(0, 12),
              note: one.commit.subject,
              hash: one.commit.hash,
              repository: one.repository,
            }
          : [],
      );
      const absences = citations.flatMap((one) => (one.commit ? [] : `${one.cited}: ${one.absence}`));
      if (options.length === 0) throw new Refusal(absences.join('; '));
      if (options.length === 1) return pageCommit(options[0]!);
      await openPicker({ views, cards }, { title: 'Show the commit', options, onChoose: pageCommit });
    },
  };
}
