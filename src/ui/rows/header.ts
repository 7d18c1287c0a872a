import { counted, grouped } from '../../text/format.ts';
import {
  dotted,
  gap,
  joined,
  lineWidth,
  selected,
  sliceLine,
  span,
  spread,
  truncate,
  type Line,
} from '../../text/line.ts';
import type { HeaderModel, Tab, TabModel } from '../frame.ts';

const BRAND = span('auditlens  ', 'accent');
const DIVIDER = span('│', 'dim');
/** The end of the source's name is worth showing if this much of it fits. */
const LEAST_NAME = 15;

const SINGULARS: Partial<Record<Tab, string>> = { sessions: 'session', entries: 'entry' };

function tabLine({ name, count, isActive }: TabModel): Line {
  const text = ` ${count === undefined ? `… ${name}` : counted(count, SINGULARS[name] ?? name, name)} `;
  return isActive ? selected([span(text, 'accent')]) : [span(text)];
}

const tabsLine = (tabs: readonly TabModel[]): Line => joined(tabs.map(tabLine), DIVIDER);

/** On a narrow screen the program's name goes first, then the count of labels or the source, and last the other tabs. */
function laidOut(header: HeaderModel, width: number): { left: Line; tabs: TabModel[]; right: Line } {
  const { source, progress } = header;
  const count =
    progress === undefined
      ? span(`${grouped(header.labelled)} labelled`)
      : span(`loading ${Math.min(99, Math.floor(progress * 100))}%`, 'warn');
  const problems = header.problems > 0 && span(`${counted(header.problems, 'problem')} (!)`, 'bad');
  const reviewer =
    header.reviewer === undefined
      ? [span('read-only', 'warn')]
      : [span('as ', 'dim'), ...truncate([span(header.reviewer, 'bold')], 20)];
  const all = progress === undefined ? header.tabs : [];
  const [full, brief] = [dotted(count, problems, reviewer), dotted(problems, reviewer)];
  const spare = (tabs: TabModel[], right: Line): number =>
    width - lineWidth([...tabsLine(tabs), ...right]) - 2;
  const tabs = spare(all, brief) >= 0 ? all : all.filter(({ isActive }) => isActive);
  const least = Math.min(LEAST_NAME, source.length);
  const isNamed = (right: Line): boolean => spare(tabs, right) - 2 >= least;
  const right = [full, brief].find(isNamed) ?? (spare(tabs, full) >= 0 ? full : brief);

  const room = spare(tabs, right) - 2;
  const name = [span(source)];
  const excess = lineWidth(name) - room;
  if (!isNamed(right)) return { left: [], tabs, right };
  const shown = excess > 0 ? truncate([span('…'), ...sliceLine(name, excess + 1, Infinity)], room) : name;
  return { left: [...(excess + BRAND.text.length <= 0 ? [BRAND] : []), ...shown, gap(2)], tabs, right };
}

export function headerRow(header: HeaderModel, width: number): Line {
  const { left, tabs, right } = laidOut(header, width);
  return spread([...left, ...tabsLine(tabs)], right, width);
}

/** The tab that a column of the header belongs to. */
export function tabAt(header: HeaderModel, width: number, column: number): Tab | undefined {
  const { left, tabs } = laidOut(header, width);
  const within = column - lineWidth(left);
  return tabs.find((_, at) => within >= 0 && within < lineWidth(tabsLine(tabs.slice(0, at + 1))))?.name;
}
