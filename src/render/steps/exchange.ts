import { callsIn, chunksIn, type Chunk } from '../../model/exchange.ts';
import { isFailed, type Exchange, type Step } from '../../model/step.ts';
import { bar, counted } from '../../text/format.ts';
import { dotted, joined, span } from '../../text/line.ts';
import {
  content,
  errorSection,
  line,
  markdown,
  prose,
  section,
  typed,
  type Block,
  type Description,
} from '../document.ts';
import { durationText } from '../outcome.ts';
import { detailsBlocks } from './parts.ts';
import { heldCallBlocks } from './tool-call.ts';

const SCORE_BAR_CELLS = 10;

function chunkBlocks(chunks: readonly Chunk[]): Block[] {
  // Scores usually lie between 0 and 1; any other range is drawn against its largest.
  const scale = chunks.reduce((most, { score = 0 }) => Math.max(most, score), 1);
  return chunks.flatMap(({ source, id, score, content: text, details }) => {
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

export function describeExchange(step: Step<Exchange>): Description {
  const { prompt = '', response, scenario, body } = step;
  const [calls, chunks] = [callsIn(step), chunksIn(body)];
  const failures = calls.filter(({ status }) => status === 'failed').length;
  const outcome = span(step.status ?? '', isFailed(step) ? 'bad' : 'good');
  const warning = failures > 0 && !isFailed(step) && span(`${counted(failures, 'tool')} failed`, 'warn');
  return {
    subject: `${body.key ? `#${body.key} ` : ''}${scenario?.name || (scenario?.id ?? '')}`,
    lead: joined(
      [outcome, warning, span(durationText(step), 'dim'), span(step.model ?? '', 'dim')],
      span(' '),
    ),
    summary: prompt,
    detail: () => [
      ...section('Input', typed(prompt)),
      ...errorSection(step.error),
      ...section('Final answer', response ? markdown(response) : [prose('(none)', 'dim')]),
      ...section(
        `Tool calls (${calls.length}${failures > 0 ? `, ${failures} failed` : ''})`,
        calls.flatMap(heldCallBlocks),
        failures > 0 ? 'bad' : undefined,
      ),
      ...section(`Retrieved chunks (${chunks.length})`, chunkBlocks(chunks)),
      ...section('Structured output', content(body.structuredOutput)),
      ...section('Raw output', content(body.rawOutput)),
      ...detailsBlocks(step, { scenario: scenario?.id }),
    ],
  };
}
