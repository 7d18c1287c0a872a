import type { Frame, PromptModel, Size } from '../frame.ts';
import { insetOf, TOP_LINES } from '../geometry.ts';
import type { Prompts } from '../state/prompts.ts';
import { footerHints, type FooterNeeds } from './footer.ts';
import { headerModel, type HeaderNeeds } from './header.ts';
import { noticeLines, type NoticeNeeds } from './notices.ts';

/** On a lower screen there is no footer, and no empty line for notices. */
const LEAST_ROOMY_HEIGHT = 8;
/** Notices and prompts leave this many lines to the rest. */
const KEPT_LINES = 6;

function promptModel({ top, isQueryOpen }: Prompts, room: Size): PromptModel | undefined {
  const model = isQueryOpen ? undefined : top?.model(room.width);
  return model?.type === 'question' ? { ...model, lines: model.lines.slice(-room.height) } : model;
}

const heightOf = (prompt: PromptModel | undefined): number =>
  prompt?.type === 'question' ? prompt.lines.length : Number(prompt !== undefined);

/** The frame for a screen of some size. The view gets the lines that are left, and scrolls to fit them. */
export function composeFrame(needs: HeaderNeeds & NoticeNeeds & FooterNeeds, size: Size): Frame {
  const { width } = insetOf(size.width);
  const isRoomy = size.height >= LEAST_ROOMY_HEIGHT;
  const footer = isRoomy ? footerHints(needs, width) : [];

  const statusHeight = Math.max(1, size.height - KEPT_LINES);
  const prompt = promptModel(needs.prompts, { width, height: statusHeight });
  const said = size.height > 1 ? noticeLines(needs, width) : [];
  const notices = said.slice(Math.max(0, said.length + heightOf(prompt) - statusHeight));
  if (isRoomy && !prompt && notices.length === 0) notices.push([]);

  const taken = TOP_LINES + notices.length + heightOf(prompt) + footer.length;
  const room = { width: size.width, height: Math.max(1, size.height - taken) };
  return { size, header: headerModel(needs), view: needs.views.top.fit(room), room, notices, prompt, footer };
}
