// Writers of invented messages in OpenAI's shape.
export const system = (content) => ({ role: 'system', content });
export const user = (content) => ({ role: 'user', content });
export const answer = (content, more) => ({ role: 'assistant', content, ...more });
export const result = (tool_call_id, content) => ({ role: 'tool', tool_call_id, content });

export const asking = (...calls) =>
  answer(null, {
    tool_calls: calls.map(([id, name, input]) => ({
      id,
      type: 'function',
      function: { name, arguments: input },
    })),
  });
