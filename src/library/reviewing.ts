import { noteAt, notesOn } from '../analysis/notes.ts';
import { tagCounts } from '../analysis/tag-counts.ts';
import type { Store } from '../ingest/store.ts';
import { noteSaying, type Judgement } from '../labels/draft.ts';
import { Labeller } from '../labels/labeller.ts';
import { sightingOf } from '../labels/sighting.ts';
import { renameTag, takeOff } from '../labels/tagging.ts';
import type { Entry } from '../model/entry.ts';
import { AuditError } from '../model/errors.ts';
import { selectReviewed } from '../query/reviewed.ts';
import { resolveId } from '../query/select.ts';
import { rounded } from '../text/exact-json.ts';
import type { OpenOptions } from './open-options.ts';
import type { ReviewerOptions, Reviewing } from './reviewing-types.ts';
import { announceSecrets } from './surroundings.ts';

export function reviewing(store: Store, { actor: usualActor, readOnly }: OpenOptions): Reviewing {
  const nameOf = async ({ actor = usualActor }: ReviewerOptions): Promise<string> =>
    (await Labeller.open(store, { actor })).actor;

  const writing = (
    { actor = usualActor }: ReviewerOptions,
    write: (labeller: Labeller) => Promise<Entry[]>,
  ): Promise<Entry[]> =>
    announceSecrets(async (onSecret) => {
      const labeller = await Labeller.open(store, { actor, readOnly, onSecret });
      labeller.assertOpen();
      return write(labeller);
    });

  async function judge(id: string, judgement: Judgement, reviewer: ReviewerOptions): Promise<Entry> {
    if (!judgement.label) throw new AuditError('a label is required');
    const [written] = await writing(reviewer, async (labeller) =>
      labeller.label([await resolveId(store, id, sightingOf)], judgement),
    );
    return written!;
  }

  return {
    label: (id, label, { actor, reason, correction, ruling: isRuling } = {}) =>
      judge(id, { label, reason, correction, isRuling }, { actor }),
    note: (id, text, reviewer = {}) => judge(id, noteSaying(text), reviewer),
    unlabel: (id, label, { actor, ruling: isRuling } = {}) =>
      writing({ actor }, async (labeller) => {
        const key = await resolveId(store, id, (index, record) => index.keyOf(record));
        return takeOff(labeller, [key], { label, isRuling });
      }),
    renameTag: (from, to, { actor, query } = {}) =>
      writing(
        { actor },
        async (labeller) => renameTag(labeller, { from, to }, await selectReviewed(store, query)).written,
      ),
    undo: (written, reviewer = {}) =>
      writing(reviewer, async (labeller) => {
        await store.load();
        return labeller.retract([written].flat().map(({ id }) => id));
      }),
    async notes(query, { actor, all } = {}) {
      const reviewer = all ? undefined : await nameOf({ actor });
      const records = await selectReviewed(store, query);
      return notesOn(store.index, records, reviewer).map((note) => rounded(noteAt(store.index, note)));
    },
    async tags(query, reviewer = {}) {
      const [name, records] = [await nameOf(reviewer), await selectReviewed(store, query)];
      return tagCounts(store.index, records, name);
    },
  };
}
