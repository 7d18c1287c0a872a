// Invented records in the shapes that pi, GitHub Copilot CLI and Gemini CLI write.
import { createHash } from 'node:crypto';
import { at } from './entries.ts';

export const piHeader = (more = {}) => ({
  type: 'session',
  version: 3,
  id: 'pi-1',
  timestamp: at(0),
  cwd: '/project',
  ...more,
});

/** An entry is named after its second, and follows the one before unless `parent` says otherwise. */
export const piEntry = (second, type, fields, parent = second - 1) => ({
  type,
  id: `e${second}`,
  parentId: parent > 0 ? `e${parent}` : null,
  timestamp: at(second),
  ...fields,
});

export const piMessage = (second, role, fields, parent) =>
  piEntry(second, 'message', { message: { role, timestamp: Date.parse(at(second)), ...fields } }, parent);

export const piPrompt = (second, text, parent) =>
  piMessage(second, 'user', { content: [{ type: 'text', text }] }, parent);

export const piReply = (second, blocks, more = {}) =>
  piMessage(second, 'assistant', {
    content: [blocks]
      .flat()
      .map((block) => (typeof block === 'string' ? { type: 'text', text: block } : block)),
    model: 'model-1',
    usage: { input: 10, output: 2, cacheRead: 5, cacheWrite: 0, cost: { total: 0.1 } },
    stopReason: 'stop',
    ...more,
  });

export const piCall = (second, name, input) =>
  piReply(second, { type: 'toolCall', id: 'call_0', name, arguments: input }, { stopReason: 'toolUse' });

export const piResult = (second, text, isError = false) =>
  piMessage(second, 'toolResult', { toolCallId: 'call_0', content: [{ type: 'text', text }], isError });

export const copilotEvent = (second, type, data, more = {}) => ({
  type,
  data,
  id: `e${second}`,
  timestamp: at(second),
  ...more,
});

export const copilotStart = (cwd = '/project') =>
  copilotEvent(0, 'session.start', {
    sessionId: 'copilot-1',
    selectedModel: 'model-1',
    context: { cwd, branch: 'main' },
  });

export const copilotCall = (second, name, input, end, more = {}) => [
  copilotEvent(second, 'assistant.message', {
    content: '',
    toolRequests: [{ toolCallId: `c${second}`, name, arguments: input }],
    ...more,
  }),
  copilotEvent(second + 1, 'tool.execution_start', {
    toolCallId: `c${second}`,
    toolName: name,
    arguments: input,
    ...more,
  }),
  copilotEvent(second + 2, 'tool.execution_complete', {
    toolCallId: `c${second}`,
    ...(typeof end === 'string' ? { success: true, result: { content: end } } : end),
    ...more,
  }),
];

export const geminiHeader = (folder = '/project', more = {}) => ({
  sessionId: 'gemini-1',
  projectHash: createHash('sha256').update(folder).digest('hex'),
  startTime: at(0),
  kind: 'main',
  ...more,
});

export const geminiMessage = (second, type, content, more = {}) => ({
  id: `m${second}`,
  timestamp: at(second),
  type,
  content,
  ...more,
});

export const geminiPrompt = (second, text) => geminiMessage(second, 'user', [{ text }]);

export const geminiReply = (second, text, more = {}) =>
  geminiMessage(second, 'gemini', text, {
    model: 'model-1',
    tokens: { input: 10, output: 2, cached: 4, thoughts: 3, tool: 1 },
    ...more,
  });

/** The three times that a reply with a call is written. */
export function geminiCall(second, name, args, response, status = 'success') {
  const call = { id: `c${second}`, name, args, timestamp: at(second + 1) };
  const result = [{ functionResponse: { id: call.id, name, response } }];
  return [
    geminiReply(second, 'Trying.'),
    geminiReply(second, 'Trying.', { toolCalls: [{ ...call, status: 'scheduled' }] }),
    geminiReply(second, 'Trying.', { toolCalls: [{ ...call, status, result }] }),
  ];
}
