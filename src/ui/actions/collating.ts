import { AuditError } from '../../model/errors.ts';
import { is } from '../../model/step.ts';
import { selectReviewed } from '../../query/reviewed.ts';
import { TextPrompt } from '../prompts/text-prompt.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import { isSameTag } from '../state/tags.ts';
import { DetailView } from '../views/detail.ts';
import { ReviewView, type ReviewNeeds, type Topic } from '../views/review.ts';
import { reviewedIn } from '../views/shortlist.ts';
import { TagsView } from '../views/tags.ts';
import { DISPUTES, narrowedTopic, notesTopic, tagsOn, tagTopic } from '../views/topics.ts';
import type { View } from '../views/view.ts';
import type { Actions } from './action.ts';
import { openStory, type OpeningNeeds } from './opening.ts';

export type CollatingNeeds = OpeningNeeds &
  ReviewNeeds &
  Uses<'query' | 'focus' | 'tags' | 'prompts' | 'clearance' | 'scribe'>;
export type CollatingAction = 'showNotes' | 'narrowNotes' | 'showTags' | 'renameTag' | 'showDisputes';

/** What has been said so far, gathered: the notes, the tags and the disputes. */
export function collatingActions(needs: CollatingNeeds): Actions<CollatingAction> {
  const { store, query, views, focus, cards, reviewer, tags, prompts, clearance, scribe } = needs;
  const sampled = (topic: Topic): Topic => ({
    ...topic,
    includes: (index, record) => topic.includes(index, record) && query.isInSample(index, record),
  });
  const [ownNotes, allNotes] = [sampled(notesTopic(needs, 'own')), sampled(notesTopic(needs, 'all'))];
  const disputes = sampled(DISPUTES);
  const inSample = (what: string): string => (query.sample ? `${what} in the sample` : what);
  const onCancel = (): void => prompts.closeAll();
  const hasRows = ({ includes }: Topic): boolean =>
    reviewedIn(store.index).some((record) => includes(store.index, record));
  const nothing = (what: string, advice = ''): Refusal =>
    new Refusal(reviewer.isBlind ? `No ${what} that blind mode lets you see` : `No ${what}${advice}`);

  function openSelected(): void {
    const { handle, stored } = focus.require();
    if (is(stored, 'session')) openStory(needs, handle);
    else views.open(new DetailView(needs, views.top));
  }

  const open = (topic: Topic): void => views.open(new ReviewView(needs, topic, openSelected));

  /** The key that opened a view closes it. */
  async function toggle(scope: View['scope'], show: () => void): Promise<void> {
    if (views.top.scope === scope) return void views.close();
    await store.load();
    show();
  }

  /** The keys of the entries on which the reviewer has a tag. */
  function taggedWith(tag: string): number[] {
    const { index } = store;
    return reviewedIn(index)
      .filter((record) => tagsOn(index, record, tag).some((link) => link.reviewer === reviewer.name))
      .map((record) => index.keyOf(record));
  }

  function rename(view: TagsView, from: string, typed: string): void {
    const isMerge = !isSameTag(from, typed) && view.has(typed);
    const to = isMerge ? tags.spell(typed) : typed;
    scribe.rename(taggedWith(from), { from, to, isMerge });
    prompts.closeAll();
    view.sync();
    view.select(to);
  }

  return {
    async showNotes() {
      await store.load();
      const shown = views.top instanceof ReviewView ? views.top.topic : undefined;
      const topic = (shown === ownNotes ? [allNotes] : [ownNotes, allNotes]).find(hasRows);
      if (!topic) throw nothing(inSample('notes or reasons'), ' yet; m writes a note');
      if (topic === shown) throw new Refusal('None of these is yours; m writes a note');
      if (shown === ownNotes || shown === allNotes) views.close();
      open(topic);
    },
    narrowNotes() {
      const { topic } = views.top as ReviewView;
      async function narrow(text: string): Promise<void> {
        const keys = (await selectReviewed(store, text)).map((record) => store.index.keyOf(record));
        const narrowed = narrowedTopic(topic, cards.mask(text), new Set(keys));
        if (!hasRows(narrowed)) throw new Refusal(`None of these matches ${text}`);
        prompts.closeAll();
        open(narrowed);
      }
      const onSubmit = (text: string): Promise<void> | void => (text === '' ? onCancel() : narrow(text));
      prompts.open(new TextPrompt({ label: 'Only those that match:', verb: 'narrow', onCancel, onSubmit }));
    },
    showDisputes: () =>
      toggle('disputes', () => {
        if (!hasRows(disputes))
          throw nothing(inSample('disputes'), ': no two verdicts differ without a ruling');
        open(disputes);
      }),
    showTags: () =>
      toggle('tags', () => {
        const view = new TagsView(needs, (tag) => open(tagTopic(needs, tag)));
        if (view.selected) return views.open(view);
        view.close();
        throw nothing('tags', ' yet; l gives one');
      }),
    renameTag() {
      const view = views.top as TagsView;
      if (!view.selected?.own) throw new Refusal('Only your own tags can be renamed, and this is not one');
      const { tag: from } = view.selected;
      prompts.open(
        new TextPrompt({
          label: `Rename ${cards.mask(from)} to:`,
          completions: cards.mask(tags.all.filter((tag) => !isSameTag(tag, from))),
          verb: 'rename, or merge into',
          onCancel,
          onSubmit(to) {
            if (to === '') throw new AuditError('Type a new name, or the tag to merge it into');
            if (to === from) return onCancel();
            return clearance.whenWritable(taggedWith(from), () => rename(view, from, to));
          },
        }),
      );
    },
  };
}
