import type { Aside } from '../../../model/step.ts';
import { code, content, markdown, prose, typed, type Block } from '../../../render/document.ts';
import { span, type Line, type Span } from '../../../text/line.ts';
import { beside, opening, spoken, type PassageStyle } from './ledger.ts';

/** How one kind of speech is set. */
export interface Voice {
  speaker: Span;
  blocks: (text: string) => Block[];
  /** How many lines show until it is unfolded. All do if this is left out. */
  briefLines?: number;
}

/** A glimpse this short has no line to spare between paragraphs. */
const TIGHT_LINES = 3;

const quiet = (text: string): Block[] => [prose(text, 'dim')];
const machine = (name: string, briefLines: number): Voice => ({
  speaker: span(name, 'dim'),
  blocks: quiet,
  briefLines,
});

export const PERSON: Voice = {
  speaker: span('Person', 'accent'),
  blocks: (text) => typed(text, 'bold'),
  briefLines: 12,
};
export const AGENT: Voice = { speaker: span('Agent', 'good'), blocks: markdown };
export const TASK: Voice = { speaker: span('Task', 'warn'), blocks: markdown, briefLines: 2 };
export const REPORT: Voice = { speaker: span('Report', 'warn'), blocks: markdown, briefLines: 6 };
export const RESULT: Voice = { ...REPORT, speaker: span('Result', 'warn') };
export const TRIGGER = machine('cause', 2);
export const ERROR: Voice = {
  speaker: span('Error', 'bad'),
  blocks: (text) => content(text, 'bad'),
  briefLines: 6,
};

const ASIDES: Record<Aside['kind'], Voice> = {
  thinking: { speaker: span('thinks', 'dim'), blocks: (text) => markdown(text, 'dim') },
  remark: AGENT,
  prompt: PERSON,
  notification: machine('notice', 2),
  report: REPORT,
  hook: machine('hook', 3),
  context: machine('context', 1),
  command: { speaker: span('Ran', 'accent'), blocks: (text) => code(text, 'bash'), briefLines: 3 },
  output: { speaker: span('output', 'dim'), blocks: (text) => code(text), briefLines: 3 },
  summary: machine('summary', 3),
  link: { speaker: span('link', 'dim'), blocks: (text) => [prose(text, 'name')] },
};

export function speech(
  { speaker, blocks, briefLines }: Voice,
  text: string | undefined,
  style: PassageStyle,
): Iterable<Line> {
  if (!text?.trim()) return [];
  const most = style.extent === 'whole' ? undefined : briefLines;
  return spoken(
    speaker,
    opening(
      blocks(most !== undefined && most <= TIGHT_LINES ? text.trim().replace(/\n\s*\n/g, '\n') : text.trim()),
      beside(style),
      most,
    ),
    style,
  );
}

export function* asideLines(asides: readonly Aside[] | undefined, style: PassageStyle): Generator<Line> {
  for (const { kind, text } of asides ?? [])
    if (kind !== 'thinking' || style.showsThinking) yield* speech(ASIDES[kind], text, style);
}
