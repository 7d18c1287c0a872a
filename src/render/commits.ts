import type { Citation } from '../analysis/cited-commits.ts';
import type { ChangedFile, Commit } from '../io/git/commits.ts';
import { counted, localTime } from '../text/format.ts';
import { dotted, span, type Line } from '../text/line.ts';
import { oneLine } from '../text/visible.ts';
import type { Mask } from './card.ts';
import { line, section, type Block } from './document.ts';

const MOST_FILES = 12;

const lineCounts = ({ added, removed }: Omit<ChangedFile, 'path'>): Line => [
  span(added > 0 ? ` +${added}` : '', 'good'),
  span(removed > 0 ? ` −${removed}` : '', 'bad'),
];

function changedFileBlocks(files: readonly ChangedFile[], mask: Mask): Block[] {
  const more = files.length - MOST_FILES;
  return [
    ...files
      .slice(0, MOST_FILES)
      .map((file) => line([span(`  ${oneLine(mask(file.path))}`), ...lineCounts(file)])),
    ...(more > 0 ? [line([span(`  and ${counted(more, 'more file')}`, 'dim')])] : []),
  ];
}

export function commitLine(name: string, commit: Commit, mask: Mask): Line {
  const { subject, author, authoredAt } = mask(commit);
  return dotted(
    [span(name, 'name'), span(` ${oneLine(subject)}`)],
    span(oneLine(author), 'dim'),
    span(localTime(authoredAt).slice(0, 16), 'dim'),
  );
}

function blocksOf(citation: Citation, mask: Mask): Block[] {
  const name = citation.cited.slice(0, 12);
  if (!citation.commit)
    return [line([span(name, 'name'), span(` ${oneLine(mask(citation.absence))}`, 'warn')])];
  return [line(commitLine(name, citation.commit, mask)), ...changedFileBlocks(citation.files, mask)];
}

/** What the repository says of the commits that a reason cites. */
export const citationBlocks = (citations: readonly Citation[], mask: Mask): Block[] =>
  section(
    citations.length === 1 ? 'Cited commit' : 'Cited commits',
    citations.flatMap((citation) => blocksOf(citation, mask)),
  );
