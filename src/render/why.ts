import { circumstancesOf } from '../analysis/why/circumstances.ts';
import type { Author, Explanation } from '../analysis/why/explanation.ts';
import type { LogIndex } from '../index/log-index.ts';
import { counted, localTime } from '../text/format.ts';
import { dotted, gap, joined, span } from '../text/line.ts';
import { oneLine } from '../text/visible.ts';
import type { Mask } from './card.ts';
import { commitLine } from './commits.ts';
import { folded, line, markdown, prose, section, typed, type Block } from './document.ts';
import { shortId } from './row.ts';
import { diffBlocks } from './steps/tool-values.ts';

const [LINES_ABOVE, LINES_SHOWN] = [4, 14];
const PROSE_LINES = 8;
const [MOST_CHARACTERS, MOST_IN_A_LINE] = [800, 100];
const MOST_COMMITS = 5;
const MOST_IN_FULL = 3;

/** Piped text is not wrapped, so folding alone would not keep it short. Mask a text before it is cut. */
const cut = (text: string, most = MOST_CHARACTERS): string =>
  text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text;

const brief = (blocks: Block[]): Block[] => (blocks.length > 0 ? [folded(blocks, PROSE_LINES)] : []);

function excerpt(patch: string, { line: wanted, isRemoval }: Author['edit']): string {
  const lines = patch.split('\n');
  const own = lines.flatMap((text, at) => (text[0] === (isRemoval ? '+' : '-') ? [] : at));
  const first = Math.max(0, Math.min((own[wanted] ?? 0) - LINES_ABOVE, lines.length - LINES_SHOWN));
  const rest = lines.length - first - LINES_SHOWN;
  return [
    ...(first > 0 ? [`@@ ${counted(first, 'line')} above`] : []),
    ...lines.slice(first, first + LINES_SHOWN).map((text) => cut(text)),
    ...(rest > 0 ? [`@@ ${counted(rest, 'more line')}`] : []),
  ].join('\n');
}

function editBlocks(edit: Author['edit']): Block[] {
  const { path, hunk } = edit;
  if (hunk.before === undefined && hunk.after === '') return [prose('(deletes the file)', 'dim')];
  const [before, after] = [hunk.before, hunk.after].map((text) => text?.replace(/\r?\n$/, ''));
  return diffBlocks([{ path, before: before || undefined, after: after! }]).map((block) =>
    block.type === 'diff' ? { ...block, patch: excerpt(block.patch, edit) } : block,
  );
}

function byline(index: LogIndex, { session, record }: Author, mask: Mask): Block {
  const { actor = '', model = '', subagent } = index.require(record);
  return line(
    dotted(
      span(`Session ${mask(session)}`, 'accent'),
      span(mask(actor)),
      span(mask(model), 'dim'),
      span(subagent ? 'by a subagent' : '', 'dim'),
      span(index.hasOwnTime(record) ? localTime(index.timeOf(record)).slice(0, 16) : '', 'dim'),
    ),
  );
}

function inFull(index: LogIndex, author: Author, mask: Mask): Block[] {
  const { call, ...words } = circumstancesOf(index, author.record);
  const { requests, task = '', said = '' } = mask(words);
  const edit = mask(author.edit);
  return [
    ...section(
      'Request',
      requests.flatMap((request) => brief(typed(cut(request)))),
    ),
    ...section("The subagent's task", brief(markdown(cut(task)))),
    ...section('The agent said', brief(markdown(cut(said)))),
    ...section('Edit', [line(dotted(span(oneLine(edit.path)), span(call.id, 'dim'))), ...editBlocks(edit)]),
    ...section('Evidence (inferred)', [prose(mask(author.evidence))]),
  ];
}

function inShort(index: LogIndex, author: Author, mask: Mask): Block[] {
  const { call, requests } = circumstancesOf(index, author.record);
  return [
    ...requests
      .slice(0, 1)
      .map((request) => line([span(`  ${cut(oneLine(mask(request)), MOST_IN_A_LINE)}`)])),
    line(dotted(span(`  ${oneLine(mask(author.evidence))}`, 'dim'), span(call.id, 'dim'))),
  ];
}

/** A cause as a choice among several: when, whose and what was asked, and under that the evidence. */
export function causeRow(index: LogIndex, { session, record, evidence }: Author, mask: Mask): Block[] {
  const [request = ''] = circumstancesOf(index, record).requests;
  const when = index.hasOwnTime(record) ? localTime(index.timeOf(record)).slice(0, 16) : '';
  const row = [span(when, 'dim'), span(shortId(mask(session)), 'name'), span(cut(oneLine(mask(request))))];
  const whose = mask(index.require(record).actor ?? '');
  return [
    line(joined(row, gap(2))),
    line([gap(2), ...dotted(span(whose, 'dim'), span(oneLine(mask(evidence)), 'dim'))]),
  ];
}

interface Part {
  blocks: Block[];
  author?: Author;
}

/** The commits, each cause and the note. */
export function explanationParts(
  { commits, causes, note }: Explanation,
  mask: Mask,
  blocksFor: (author: Author, at: number) => Block[],
): Part[] {
  const more = commits.length - MOST_COMMITS;
  const commitBlocks = [
    ...commits
      .slice(0, MOST_COMMITS)
      .map((commit) => line(commitLine(commit.hash.slice(0, 7), commit, mask))),
    ...(more > 0 ? [prose(`and ${counted(more, 'more commit')}`, 'dim')] : []),
  ];
  const parts: Part[] = [
    { blocks: commitBlocks },
    ...causes.map((author, at) => ({
      author,
      blocks: blocksFor(author, at),
    })),
    {
      blocks: note
        ? [prose(`${causes.length > 0 ? 'Note' : 'No session is named'}: ${mask(note)}.`, 'warn')]
        : [],
    },
  ];
  return parts.filter(({ blocks }) => blocks.length > 0);
}

/** An answer to `why` in a page or so. The sessions of a whole file get a few lines each. */
export function explanationBlocks(explanation: Explanation, mask: Mask): Block[] {
  const { index, type } = explanation;
  const parts = explanationParts(explanation, mask, (author, at) => [
    byline(index, author, mask),
    ...(type !== 'file' && at < MOST_IN_FULL ? inFull : inShort)(index, author, mask),
  ]);
  return parts.flatMap(({ blocks }, at) => (at > 0 ? [line([]), ...blocks] : blocks));
}
