import { counted, grouped } from '../../text/format.ts';
import {
  dotted,
  lineWidth,
  sliceLine,
  span,
  spread,
  truncate,
  type Line,
  type Tone,
} from '../../text/line.ts';
import type { HeaderModel } from '../frame.ts';

/** Where there are two lists, the one that is shown stands out. */
function counts({ entries, sessions, unit }: HeaderModel): Line {
  const all = counted(entries, 'entry', 'entries');
  if (sessions === 0) return [span(all)];
  const toneOf = (own: HeaderModel['unit']): Tone => (own === unit ? 'heading' : 'plain');
  return dotted(span(counted(sessions, 'session'), toneOf('sessions')), span(all, toneOf('entries')));
}

export function headerRow(header: HeaderModel, width: number): Line {
  const { source, progress } = header;
  const count =
    progress === undefined
      ? counts(header)
      : span(`loading ${Math.min(99, Math.floor(progress * 100))}%`, 'warn');
  const labelled = progress === undefined && span(`${grouped(header.labelled)} labelled`);
  const problems = header.problems > 0 && span(`${counted(header.problems, 'problem')} (!)`, 'bad');
  const reviewer =
    header.reviewer === undefined
      ? [span('read-only', 'warn')]
      : [span('as ', 'dim'), ...truncate([span(header.reviewer, 'bold')], 20)];
  const name = [span(source)];
  // On a narrow screen the program's name goes first, then sessions that are not listed, and then the count of labels.
  const fewer =
    progress === undefined && header.unit === 'entries' ? counts({ ...header, sessions: 0 }) : count;
  const right =
    [count, fewer]
      .map((first) => dotted(first, labelled, problems, reviewer))
      .find((line) => width - lineWidth(line) >= 20) ?? dotted(fewer, problems, reviewer);
  const room = width - lineWidth(right);
  const brand = room - lineWidth(name) > 11 || room > 42 ? [span('auditlens  ', 'accent')] : [];
  const excess = lineWidth([...brand, ...name]) + 2 - room;
  const shown = excess > 0 ? [span('…'), ...sliceLine(name, excess + 1, Infinity)] : name;
  return spread([...brand, ...shown], right, width);
}
