import { asObject, asObjects, asProse, asText, type JsonObject } from '../../text/json.ts';

const WRAPPED = /^<untrusted_context>\n([^]*)\n<\/untrusted_context>$/;
const SHELL_FRAME = /^Output: |\nProcess Group PGID: \S+$/g;
const ACKNOWLEDGEMENT = 'Got it. Thanks for the additional context!';

function textOf(content: unknown): string {
  const texts = [content].flat().map((part) => {
    const { text, thought, inlineData } = asObject(part);
    return inlineData ? '[image]' : thought ? '' : asText(text ?? part);
  });
  return texts.filter(Boolean).join('\n').trim();
}

export const callsOf = ({ toolCalls }: JsonObject): JsonObject[] => asObjects(toolCalls);

/** A call's result may hold those of its siblings too. */
function resultOf(record: JsonObject, part: number): string {
  const { id, name, result, resultDisplay } = asObject(callsOf(record)[part]);
  const responses = asObjects([result].flat()).map(({ functionResponse }) => asObject(functionResponse));
  const { response } = responses.find((one) => one.id === id) ?? responses[0] ?? {};
  const { output, error } = asObject(response);
  const whole = asProse(output ?? error ?? response) || textOf(result) || asText(resultDisplay);
  const text = WRAPPED.exec(whole)?.[1] ?? whole;
  return name === 'run_shell_command' ? text.replace(SHELL_FRAME, '') : text;
}

export const isAcknowledgement = ({ content }: JsonObject): boolean => textOf(content) === ACKNOWLEDGEMENT;

export const TEXTS = {
  said: ({ content }: JsonObject): string => textOf(content),
  typed: ({ displayContent, content }: JsonObject): string => textOf(displayContent) || textOf(content),
  /** What the CLI added for the files that a prompt names. */
  attached: ({ displayContent, content }: JsonObject): string =>
    textOf(displayContent) && textOf(content).replace(textOf(displayContent), '').trim(),
  thinking({ thoughts }: JsonObject, part: number): string {
    const { subject, description } = asObject(asObjects(thoughts)[part]);
    return `${subject ? `**${asText(subject)}**\n` : ''}${asText(description)}`.trim();
  },
  input: (record: JsonObject, part: number): unknown => callsOf(record)[part]?.args,
  result: resultOf,
  title: (record: JsonObject): string => asText(asObject(record.$set ?? record).summary).trim(),
  /** In a list of messages that replaces the conversation. */
  summary({ $set }: JsonObject): string {
    const messages = asObjects(asObject($set).messages);
    return textOf(messages[messages.findIndex(isAcknowledgement) - 1]?.content);
  },
};
