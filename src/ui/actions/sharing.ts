import { entryOf } from '../../model/beads-shape.ts';
import { storedForm } from '../../model/entry.ts';
import { reasonOf } from '../../model/step-text.ts';
import type { Card } from '../../render/card.ts';
import { layOut, UNWRAPPED } from '../../render/layout.ts';
import { counted } from '../../text/format.ts';
import { asText, printableJson } from '../../text/json.ts';
import { lineText } from '../../text/line.ts';
import { visibleLines } from '../../text/visible.ts';
import type { Uses } from '../state/parts.ts';
import { openPicker, type Option } from '../views/picker.ts';
import type { Actions } from './action.ts';
import { showInPager } from './paging.ts';

type Needs = Uses<'host' | 'store' | 'focus' | 'views' | 'cards' | 'pages' | 'query' | 'messages'>;

/** The most that xterm and hterm take through OSC 52. */
const SAFE_COPY_BYTES = 74_000;

function textsOf({ step, description }: Card): Record<string, string | undefined> {
  const call = step.body.type === 'tool-call' ? step.body : undefined;
  return {
    id: step.id,
    entry: printableJson(storedForm(entryOf(step))),
    issue: step.issues?.[0],
    prompt: step.prompt,
    response: step.response,
    reason: reasonOf(step),
    error: step.error,
    input: call && description.summary,
    output: asText(call?.output),
  };
}

export function sharingActions(needs: Needs): Actions<'copy' | 'openInPager'> {
  const { host, focus, views, cards, pages, query, messages } = needs;

  async function copyText({ value: name, note: text }: Option): Promise<void> {
    const what = `the ${name} (${counted(text.length, 'character')})`;
    // What is copied gets pasted into terminals too.
    if ((await host.copy(visibleLines(text))) === 'copied') return messages.say(`Copied ${what}`);
    const caveat =
      Buffer.byteLength(text) > SAFE_COPY_BYTES ? '; some refuse this much, and o opens it in a pager' : '';
    messages.say(`Sent ${what} to the terminal to copy${caveat}`);
  }

  return {
    copy() {
      const texts = { ...textsOf(focus.require().card), sample: cards.mask(query.sample?.recipe) };
      const options = Object.entries(texts).flatMap(([value, note]) => (note ? { value, note } : []));
      return openPicker({ views, cards }, { title: 'Copy', options, onChoose: copyText });
    },
    openInPager() {
      const lines = layOut(pages.blocksOf(focus.require().handle), { width: UNWRAPPED });
      const input = Array.from(lines, (line) => `${lineText(line).trimEnd()}\n`).join('');
      return showInPager(needs, input);
    },
  };
}
