import { resembles, type Project } from '../formats/transcripts/project.ts';
import type { Omissions } from '../formats/transcripts/omissions.ts';
import { groupBy } from '../model/collections.ts';
import type { Problem } from '../model/errors.ts';
import { counted } from '../text/format.ts';
import type { TranscriptReport } from './transcript-report.ts';

const MOST_NAMED = 20;
const MOST_TYPES = 8;

export function unknownTypesNote({ unknown }: Omissions): string[] {
  const count = [...unknown.values()].reduce((sum, times) => sum + times, 0);
  const types = [...unknown.keys()].toSorted().slice(0, MOST_TYPES).join(', ');
  return count > 0 ? [`${counted(count, 'transcript record')} of unknown type passed over (${types})`] : [];
}

export function unreadableNotes(problems: readonly Problem[]): string[] {
  const more = problems.length - MOST_NAMED;
  return [
    ...problems.slice(0, MOST_NAMED).map(({ path, message }) => `${path}: ${message}`),
    ...(more > 0 ? [`${counted(more, 'more transcript')} could not be read`] : []),
  ];
}

/** An agent files a session under the folder that it ran in, so a project that is moved leaves its older ones behind. */
export function movedNote(project: Project, reports: readonly TranscriptReport[]): string[] {
  const places = reports.flatMap(({ place, elsewhereTo }) =>
    elsewhereTo === undefined ? [] : (place ?? []),
  );
  const [folder, left] =
    [...groupBy(places, (place) => place.folder)]
      .filter(([, [place]]) => resembles(project, place!))
      .toSorted(([one, many], [other, more]) => more.length - many.length || (one < other ? -1 : 1))[0] ?? [];
  if (!left) return [];
  const way = `--all-projects -q 'project:${JSON.stringify(folder).replaceAll("'", "'\\''")}'`;
  return [
    `${counted(left.length, 'transcript')} ran in ${folder}, which is gone; if this project was there, open them with ${way}`,
  ];
}
