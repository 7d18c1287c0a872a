import type { Store } from '../ingest/store.ts';
import { Labeller } from '../labels/labeller.ts';
import { sightingOf } from '../labels/sighting.ts';
import { AuditError } from '../model/errors.ts';
import { resolveId } from '../query/select.ts';
import type { Reviewing } from './reviewing-types.ts';
import type { OpenOptions } from './open-options.ts';
import { announceSecrets } from './surroundings.ts';

export const reviewing = (store: Store, options: OpenOptions): Reviewing => ({
  label: (id, label, { actor = options.actor, ...judgement } = {}) =>
    announceSecrets(async (onSecret) => {
      if (!label) throw new AuditError('a label is required');
      const labeller = await Labeller.open(store, { actor, readOnly: options.readOnly, onSecret });
      labeller.assertOpen();
      return labeller.label([await resolveId(store, id, sightingOf)], { ...judgement, label })[0]!;
    }),
});
