import { textsOf } from '../../io/git/files.ts';
import { groupBy } from '../../model/collections.ts';
import { counted } from '../../text/format.ts';
import { changesIn } from '../changes/session-changes.ts';
import { endsWithPath } from '../../formats/writes/paths.ts';
import { projectPathOf } from './claims.ts';
import type { Author } from './explanation.ts';
import type { History, Revision } from './history.ts';
import type { Target } from './target.ts';

type FileTarget = Extract<Target, { type: 'file' }>;

/** The edits of a file under any of its names, in this checkout or another, and none of a namesake in another folder. */
async function revisionsOf(
  history: History,
  { checkout, path, formerPaths }: FileTarget,
): Promise<Revision[]> {
  const names = [path, ...formerPaths];
  const fitting = history.revisions.filter((revision) =>
    names.some((name) => endsWithPath(revision.path, name)),
  );
  const places = [...new Set(fitting.flatMap((revision) => projectPathOf(revision, checkout) ?? []))];
  const texts = checkout.hasGit
    ? await textsOf(
        checkout,
        places.map((place) => `HEAD:${place}`),
      )
    : [];
  return fitting.filter((revision) => {
    const place = projectPathOf(revision, checkout);
    if (place !== undefined && names.includes(place)) return true;
    if (place !== undefined && (texts[places.indexOf(place)] || !checkout.hasGit)) return false;
    // It was made in a worktree, or a scratch folder has a file of the name: only a longer path tells which.
    return names.some((name) => name.includes('/') && endsWithPath(revision.path, name));
  });
}

/** The sessions that changed a file, the newest first. */
export async function fileAuthors(history: History, target: FileTarget): Promise<Author[]> {
  const newestFirst = (await revisionsOf(history, target)).toReversed();
  return Array.from(
    groupBy(newestFirst, ({ effect }) => effect.session),
    ([session, revisions]) => {
      const paths = new Set(revisions.map(({ path }) => path));
      const effects = [...new Set(revisions.map(({ effect }) => effect))].toReversed();
      const files = changesIn(
        effects.map((effect) => ({ ...effect, writes: effect.writes.filter(({ path }) => paths.has(path)) })),
      ).files;
      const [added, removed] = (['added', 'removed'] as const).map((side) =>
        files.reduce((sum, file) => sum + file[side], 0),
      );
      const { effect, path, hunk } = revisions[0]!;
      const name = [target.path, ...target.formerPaths].find((one) => endsWithPath(path, one));
      return {
        session,
        record: effect.record,
        records: effects.map(({ record }) => record),
        evidence: `${counted(effects.length, 'call')} changed ${name}: +${added} −${removed}`,
        edit: { path, hunk, line: 0, isRemoval: false },
      };
    },
  );
}
