import type { Aside } from '../../model/step.ts';
import { code, content, markdown, section, typed, type Block } from '../document.ts';

const KINDS: Record<Aside['kind'], readonly [title: string, blocks: (text: string) => Block[]]> = {
  thinking: ['Thinking', (text) => markdown(text, 'dim')],
  remark: ['The agent said', markdown],
  prompt: ['The person said', typed],
  notification: ['Notification', (text) => content(text, 'dim')],
  report: ['Report', markdown],
  hook: ['Feedback from a hook', content],
  context: ['Added context', (text) => typed(text, 'dim')],
  command: ['The person ran', (text) => code(text, 'bash')],
  output: ['It printed', code],
  summary: ['Summary after compaction', markdown],
  link: ['Link', (text) => content(text, 'code')],
};

/** A section for each aside, which says when it came. */
export const asideSections = (asides: readonly Aside[] | undefined, when: string): Block[] =>
  (asides ?? []).flatMap(({ kind, text, from }) => {
    const [title, blocks] = KINDS[kind];
    return section(`${title}${from ? ` from ${from}` : ''} (${when})`, blocks(text.trim()));
  });
