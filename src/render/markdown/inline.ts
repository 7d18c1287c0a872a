import type { MarkedToken, Token, Tokens } from 'marked';
import { lineText, span, type Line, type Span, type Style } from '../../text/line.ts';
import { withoutTabs } from '../../text/lines-of.ts';

const MOST_DEPTH = 8;
const STRESSES = { strong: { bold: true }, em: { italic: true }, del: { strike: true } };

/** Markdown finds emphasis in `src/*.ts test/*.ts`, `2*3*4`, `__init__.py` and `~a~`, where none was meant. */
function isMeant(
  { type, raw, text }: Tokens.Strong | Tokens.Em | Tokens.Del,
  before: string,
  after: string,
): boolean {
  if (type === 'del') return raw.startsWith('~~');
  if (/^__\w+__$/.test(raw) || /[/\\]$/.test(text)) return false;
  if (type === 'strong') return !/[/\\]$/.test(before) && !(/\w$/.test(before) && /^\w/.test(after));
  return !/[\w/\\.=]$/.test(before) && !/^(?:\w|\.\w)/.test(after) && !/^[./,)]/.test(text);
}

class InlineLines {
  readonly lines: Span[][] = [[]];

  add(tokens: readonly Token[], style: Style, depth = 0): void {
    for (const [at, token] of (tokens as MarkedToken[]).entries()) {
      if (token.type === 'checkbox') continue;
      if (depth > MOST_DEPTH) this.#write(token.raw, style);
      else if (token.type === 'codespan' && !token.raw.includes('\n'))
        this.#write(token.text, { ...style, tone: 'name' });
      else if (token.type === 'br') this.#write(token.raw.replace(/^ +/, ''), style);
      else if (token.type === 'link' || token.type === 'image') this.#link(token, style, depth);
      else if (token.type === 'strong' || token.type === 'em' || token.type === 'del') {
        const isStress = isMeant(token, tokens[at - 1]?.raw.slice(-1) ?? '', tokens[at + 1]?.raw ?? '');
        if (isStress) this.add(token.tokens, { ...style, ...STRESSES[token.type] }, depth + 1);
        else this.#write(token.raw, style);
      }
      // Also an escape, since its backslash is more often part of a path or a pattern.
      else this.#write(token.raw, style);
    }
  }

  /** The address is always shown, so that a link cannot pass for another. */
  #link({ raw, text, tokens, href, title }: Tokens.Link | Tokens.Image, style: Style, depth: number): void {
    const linked: Style = { ...style, tone: 'code', underline: true };
    if (!/^!?\[/.test(raw)) return this.#write(raw, linked);
    // `handlers[name](event)` is code.
    if (/\w$/.test(lineText(this.lines.at(-1)!.slice(-1)))) return this.#write(raw, style);
    this.add(tokens, linked, depth + 1);
    const address = [href !== text && href, title && `"${title}"`].filter(Boolean).join(' ');
    if (address) this.#write(` (${address})`, { tone: 'dim' });
  }

  #write(text: string, style: Style): void {
    for (const [at, part] of withoutTabs(text).split('\n').entries()) {
      if (at > 0) this.lines.push([]);
      if (part !== '') this.lines.at(-1)!.push({ ...span(part), ...style });
    }
  }
}

/** The lines of a paragraph, which breaks where its writer broke it. */
export function inlineLines(tokens: readonly Token[], style: Style): Line[] {
  const inline = new InlineLines();
  inline.add(tokens, style);
  return inline.lines;
}
