import { fit, span, type Line } from '../../text/line.ts';
import type { HelpModel, Hint, Size } from '../frame.ts';
import { clamp } from '../geometry.ts';
import { KEY_TABLE, keyNames, worksIn } from '../keys/table.ts';
import type { View } from './view.ts';

const COLUMN_CELLS = 52;
const MOST_COLUMNS = 3;
const KEY_CELLS = 15;

const QUERY_HELP: readonly Hint[] = [
  ['word "a phrase"', 'text anywhere; ~word allows typos'],
  ['a,b  -term', 'either; not'],
  ['prompt:word', 'also response: reason:'],
  ['kind:tool_call', 'also issue: actor: model: tool:'],
  ['label:bad', 'also reviewer: scenario: run: id:'],
  ['to:closed', 'also field:status'],
  ['is:unlabelled', 'labelled failed disputed orphan'],
  ['is:unexplained', 'reopened running'],
  ['since:2d', 'also until:2026-08-01'],
];

function sectionLines(title: string, rows: readonly Hint[]): Line[] {
  return [
    [span(title, 'heading')],
    ...rows.map(([keys, help]) => [...fit([span(keys, 'accent')], KEY_CELLS), span(` ${help}`)]),
    [],
  ];
}

/** A prompt's keys are left to its footer. */
function sections(): Line[][] {
  const keys = Object.entries(KEY_TABLE).flatMap(([title, bindings]) => {
    const rows = bindings
      .filter((binding) => binding.help && (worksIn(binding, 'list') || worksIn(binding, 'reader')))
      .map((binding): Hint => [keyNames(binding).join(' '), binding.help!]);
    return rows.length > 0 ? [sectionLines(title, rows)] : [];
  });
  return [...keys, sectionLines('Query', QUERY_HELP)];
}

/** The keys and the query terms. */
export class HelpView implements View {
  readonly scope = 'menu';
  page = 20;
  readonly #sections = sections();
  #top = 0;

  move(by: number): void {
    this.#top = clamp(this.#top + by, 0, this.#sections.flat().length);
  }

  fit({ width, height }: Size): HelpModel {
    const count = clamp(Math.floor((width - 4) / COLUMN_CELLS), 1, MOST_COLUMNS);
    const each = Math.ceil(this.#sections.length / count);
    const columns = Array.from({ length: count }, (_, at) =>
      this.#sections.slice(at * each, (at + 1) * each).flat(),
    );
    const longest = Math.max(...columns.map(({ length }) => length)) - 1;
    this.page = height;
    this.#top = clamp(this.#top, 0, longest - height);
    return {
      type: 'help',
      hasMore: this.#top + height < longest,
      columns: columns.map((lines) => lines.slice(this.#top, this.#top + height)),
    };
  }
}
