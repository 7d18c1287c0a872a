import { chunksIn, type Chunk } from '../../model/exchange.ts';
import type { Retrieval, Step } from '../../model/step.ts';
import { bar, counted } from '../../text/format.ts';
import { dotted, span } from '../../text/line.ts';
import {
  content,
  errorSection,
  folded,
  line,
  section,
  typed,
  type Block,
  type Description,
} from '../document.ts';
import { withOutcome } from '../outcome.ts';
import { detailsBlocks } from './parts.ts';

const FOLDED_CHUNK_LINES = 4;
const SCORE_BAR_CELLS = 10;

/** The blocks of each chunk. */
function chunkBlocks(chunks: readonly Chunk[]): Block[][] {
  // Scores usually lie between 0 and 1; any other range is drawn against its largest.
  const scale = chunks.reduce((most, { score = 0 }) => Math.max(most, score), 1);
  return chunks.map(({ source, id, score, content: text, details }) => {
    const gauge = score !== undefined && [
      span(bar(score / scale, SCORE_BAR_CELLS), 'name'),
      span(` ${score.toFixed(2)}`),
    ];
    return [
      line(dotted(gauge, span(source, 'bold'), span(id, 'dim'))),
      ...content(text),
      ...content(details),
    ];
  });
}

export const chunkSection = (chunks: readonly Chunk[]): Block[] =>
  section(`Retrieved chunks (${chunks.length})`, chunkBlocks(chunks).flat());

export function describeRetrieval(step: Step<Retrieval>): Description {
  const { prompt = '', error } = step;
  const chunks = chunksIn(step.body);
  return {
    lead: [
      ...withOutcome(span('retrieval', 'code'), step),
      span(` ${counted(chunks.length, 'chunk')}`, 'dim'),
    ],
    summary: prompt,
    story: () => [
      folded(content(prompt && `> ${prompt}`, 'bold'), FOLDED_CHUNK_LINES),
      ...chunkBlocks(chunks).map((blocks) => folded(blocks, FOLDED_CHUNK_LINES)),
      ...content(error, 'bad'),
    ],
    detail: () => [
      ...section('Query', typed(prompt)),
      ...errorSection(error),
      ...chunkSection(chunks),
      ...detailsBlocks(step),
    ],
  };
}
