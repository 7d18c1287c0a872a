import { entryOf, leftoversOf } from '../../model/beads-shape.ts';
import { unknownFields } from '../../model/entry.ts';
import { reasonOf } from '../../model/step-text.ts';
import { isFailed, type Label, type ModelCall, type Other, type Step } from '../../model/step.ts';
import { counted } from '../../text/format.ts';
import { span } from '../../text/line.ts';
import {
  content,
  errorSection,
  folded,
  markdown,
  members,
  prose,
  section,
  typed,
  type Description,
} from '../document.ts';
import { labelSpan, modelWithOutcome } from '../outcome.ts';
import { detailsBlocks, FOLDED_LINES, retryBlocks } from './parts.ts';

export function describeModelCall(step: Step<ModelCall>): Description {
  const { prompt, response, error, body } = step;
  const proposed = body.proposedCalls ? `(asked for ${counted(body.proposedCalls, 'tool call')})` : '';
  return {
    lead: modelWithOutcome(step),
    summary: prompt || response || error || proposed,
    story: () => [
      folded(content(prompt && `> ${prompt}`, 'bold'), FOLDED_LINES),
      ...retryBlocks(body.retries),
      folded(response ? markdown(response) : content(proposed, 'dim'), FOLDED_LINES),
      ...content(error, 'bad'),
    ],
    detail: () => [
      ...section('Prompt', typed(prompt)),
      ...errorSection(error),
      ...section(
        'Response',
        response || error || proposed ? markdown(response) : [prose('(none recorded)', 'dim')],
      ),
      ...detailsBlocks(step),
    ],
  };
}

export function describeLabel(step: Step<Label>): Description {
  const { value, reason, target, correction } = step.body;
  return {
    lead: [span('label ', 'dim'), labelSpan(value)],
    summary: reason || (target ? `on ${target}` : ''),
    detail: () => [
      ...section('Reason', content(reason)),
      ...section('Better answer', markdown(correction)),
      ...detailsBlocks(step),
    ],
  };
}

export function describeOther(step: Step<Other>): Description {
  const { title, ...others } = leftoversOf(step);
  const { kind, level, message } = step.body;
  const entry = entryOf(step);
  const all = [
    title,
    step.prompt,
    step.response,
    step.error,
    reasonOf(step),
    ...Object.values({ ...unknownFields(entry), ...entry.extra }),
  ];
  const texts = all.filter((text) => typeof text === 'string' && text !== '');
  return {
    lead: [span(level ?? (message ? '' : kind), isFailed(step) ? 'bad' : level === 'warn' ? 'warn' : 'bold')],
    summary: message ?? texts.slice(0, 3).join(' · '),
    detail: () => [
      ...content(title, 'bold'),
      ...members({ status: step.status }, 'Status'),
      ...members(others, 'Details'),
    ],
  };
}
