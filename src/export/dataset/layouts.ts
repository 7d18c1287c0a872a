import type { Example, Part } from '../examples.ts';
import type { DatasetFormat } from '../export-formats.ts';

/** What a line teaches: a reply to a prompt, and for a pair the worse one. */
export interface Lesson {
  /** The examples that it comes from. The first gives the prompt. */
  from: [Example, ...Example[]];
  reply: Part;
  isGood: boolean;
  worse?: Part;
}

const list = (messages: readonly string[]): string => `[${messages.join()}]`;
const isAssistants = (message: string | undefined): boolean =>
  message?.startsWith('{"role":"assistant"') ?? false;

/** What both replies begin with says nothing of which is better, so it goes into the prompt. */
function parted({ from: [{ prompt }], reply, worse }: Lesson): [string[], string[], string[]] {
  const [better, other] = [reply.messages, worse!.messages];
  let shared = 0;
  for (let at = 1; at < better.length && better[at - 1] === other[at - 1]; at++)
    if (isAssistants(better[at]) && isAssistants(other[at])) shared = at;
  return [[...prompt!.messages, ...better.slice(0, shared)], better.slice(shared), other.slice(shared)];
}

const completion = ({ from: [{ prompt }], reply }: Lesson): string =>
  `"prompt":${list(prompt!.messages)},"completion":${list(reply.messages)}`;

/** The members of a line. `tools` is one of them, or empty. */
const LAYOUTS: Record<DatasetFormat, (lesson: Lesson, tools: string) => string> = {
  sft: ({ from: [{ prompt }], reply }, tools) =>
    `"messages":${list([...prompt!.messages, ...reply.messages])}${tools}`,
  'trl-sft': (lesson, tools) => completion(lesson) + tools,
  kto: (lesson, tools) => `${completion(lesson)},"label":${lesson.isGood}${tools}`,
  dpo(lesson, tools) {
    const [prompt, chosen, rejected] = parted(lesson).map(list);
    return `"prompt":${prompt},"chosen":${chosen},"rejected":${rejected}${tools}`;
  },
  // OpenAI compares one message with one.
  'openai-dpo'(lesson, tools) {
    const [prompt, [better], [worse]] = parted(lesson);
    return `"input":{"messages":${list(prompt)}${tools}},"preferred_output":[${better}],"non_preferred_output":[${worse}]`;
  },
};

export function lineOf(format: DatasetFormat, lesson: Lesson): string {
  const [{ tools, provenance }] = lesson.from;
  const members = LAYOUTS[format](lesson, tools && `,"tools":${tools}`);
  const sources = provenance && `,"provenance":${list(lesson.from.map((example) => example.provenance))}`;
  return `{${members}${sources}}\n`;
}
