import type { Session, Step } from '../../model/step.ts';
import { span } from '../../text/line.ts';
import { content, section, typed, type Description } from '../document.ts';
import { placeBlocks } from './parts.ts';

export function describeSession(step: Step<Session>): Description {
  const { prompt = '', body } = step;
  return {
    lead: [span('session', 'bold')],
    summary: body.title || prompt,
    detail: () => [
      ...content(body.title, 'bold'),
      ...section('First prompt', typed(prompt)),
      ...placeBlocks(step, { folder: body.folder, branch: body.branch }),
    ],
  };
}
