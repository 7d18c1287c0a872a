import { callsIn, chunksIn } from '../../model/exchange.ts';
import { isFailed, type Exchange, type Step } from '../../model/step.ts';
import { counted } from '../../text/format.ts';
import { joined, span } from '../../text/line.ts';
import { content, errorSection, markdown, prose, section, typed, type Description } from '../document.ts';
import { durationText } from '../outcome.ts';
import { detailsBlocks } from './parts.ts';
import { chunkSection } from './retrieval.ts';
import { heldCallBlocks } from './tool-call.ts';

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
      ...chunkSection(chunks),
      ...section('Structured output', content(body.structuredOutput)),
      ...section('Raw output', content(body.rawOutput)),
      ...detailsBlocks(step, { scenario: scenario?.id }),
    ],
  };
}
