import { usualAction } from '../../src/formats/usual-action.ts';

/** A shell call that succeeded. */
export function shellCall(command, output = '', { body, ...fields } = {}) {
  const input = { command };
  return {
    id: 'call',
    status: 'succeeded',
    ...fields,
    body: { type: 'tool-call', tool: 'Bash', input, output, action: usualAction(input), ...body },
  };
}
