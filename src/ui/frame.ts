import { displayPath } from '../io/paths.ts';
import { counted, grouped } from '../text/format.ts';
import {
  dotted,
  gap,
  lineText,
  lineWidth,
  sliceLine,
  span,
  spread,
  truncate,
  type Line,
} from '../text/line.ts';
import { wrap } from '../text/wrap.ts';
import { BINDINGS } from './keys.ts';
import { keyHints } from './prompt.ts';
import { TAG_KEYS } from './review.ts';
import type { Session } from './session.ts';
import { keyName } from './views/help.ts';

const MOST_STATUS_LINES = 4;
const LONGEST_TAG = 18;

function sourceName({ store, options }: Session): string {
  const [first, ...others] = store.targets.list.map(({ path }) => displayPath(path, store.options));
  const names = [
    first,
    others.length > 0 && `${others.length} more`,
    store.options.transcripts && 'transcripts',
  ];
  return options.name ?? (names.filter(Boolean).join(' + ') || 'no log');
}

function header(session: Session, width: number): Line {
  const { store, labeller, options } = session;
  const { index, problemCount } = store;
  const percentage = Math.min(99, Math.floor(store.progress * 100));
  const count = span(
    store.isLoading ? `loading ${percentage}%` : counted(index.rowCount, 'entry', 'entries'),
    store.isLoading ? 'warn' : 'plain',
  );
  const labelled = !store.isLoading && span(`${grouped(index.labels.labelledCount)} labelled`);
  const problems = problemCount > 0 && span(`${counted(problemCount, 'problem')} (!)`, 'bad');
  const reviewer = options.readOnly
    ? [span('read-only', 'warn')]
    : [span('as ', 'dim'), ...truncate([span(labeller.actor, 'bold')], 20)];
  const name = [span(sourceName(session))];
  // On a narrow screen the program's name goes first, and then the count of labels.
  const full = dotted(count, labelled, problems, reviewer);
  const right = width - lineWidth(full) < 20 ? dotted(count, problems, reviewer) : full;
  const brand =
    width - lineWidth(right) - lineWidth(name) > 11 || width - lineWidth(right) > 42
      ? [span('auditlens  ', 'accent')]
      : [];
  const excess = lineWidth([...brand, ...name, ...right]) + 2 - width;
  const shown = excess > 0 ? [span('…'), ...sliceLine(name, excess + 1, Infinity)] : name;
  return spread([...brand, ...shown], right, width);
}

/** These show whatever else is being said. */
function alarms({ store, review: { lost }, selection }: Session): Line[] {
  const failure = store.failure ?? selection.failure;
  const vanished = span(`${counted(lost.length, 'label')} written here vanished from the log  `, 'warn');
  return [
    ...(failure instanceof Error ? [[span(failure.message, 'bad')]] : []),
    ...(lost.length > 0 ? [[vanished, ...keyHints([['U', 'restore']])]] : []),
  ];
}

/** Hints never take a key; each stays until it is acted on or no longer true. */
function hints({ store, review: { resumable, isIgnoredByGit }, labeller }: Session): Line[] {
  if (store.index.rowCount === 0) return [];
  const resume = [
    ...keyHints([['R', 'resume where you stopped']]),
    span(resumable?.query ? `: ${resumable.query}` : '', 'dim'),
  ];
  return [
    ...(isIgnoredByGit
      ? [[span('This log is ignored by git, so its labels reach no one else', 'warn')]]
      : []),
    ...(labeller.actor === 'unknown'
      ? [keyHints([['a', 'give the name that your labels should carry']])]
      : []),
    ...(resumable ? [resume] : []),
  ];
}

function statusLines(session: Session, width: number): Line[] {
  const { message, prompt } = session;
  const said = message ? [[span(message.text.slice(0, width * MOST_STATUS_LINES), message.tone)]] : [];
  const notices = [...alarms(session), ...(message || prompt ? said : hints(session))];
  const wrapped = notices.flatMap((line) => [...wrap(line, width)]).slice(0, MOST_STATUS_LINES);
  const lines = [...wrapped, ...(prompt && !prompt.isQuery ? prompt.draw(width) : [])];
  return lines.length > 0 ? lines : [[]];
}

function tagLines({ prompt, view, review, cards }: Session): Line[] {
  const tags =
    view.entries && review.tags.length > 0 ? cards.mask(review.tags.slice(0, TAG_KEYS.length)) : [];
  const hints = tags.map((tag, at) => [TAG_KEYS[at]!, lineText(truncate([span(tag)], LONGEST_TAG))] as const);
  return hints.length > 0 && !prompt ? [keyHints(hints)] : [];
}

function footer({ prompt, view, store }: Session, width: number): Line {
  if (prompt) return prompt.footer();
  const isEmpty = store.index.rowCount === 0 && view.name === 'list';
  const keys = BINDINGS.flatMap(({ keys: [key], footer: words }) => {
    const word = words?.[isEmpty ? 'empty' : view.name];
    return word ? [[keyName(key!), word] as const] : [];
  });
  // Help leads to every other key, so it is the last to go.
  while (keys.length > 1 && lineWidth(keyHints(keys)) > width)
    keys.splice(
      keys.findLastIndex(([key]) => key !== '?'),
      1,
    );
  return keyHints(keys);
}

/** The whole screen: exactly `rows` lines, none wider than `columns`. */
export function drawFrame(session: Session, columns: number, rows: number): Line[] {
  session.syncCursor();
  session.drawn = session.selection;
  const width = Math.max(1, columns - 2);
  const inset = (line: Line): Line => [gap(columns > 2 ? 1 : 0), ...truncate(line, width)];
  const isCramped = rows < 8;
  const status = statusLines(session, width).filter(
    (line) => !isCramped || (line.length > 0 && (rows > 1 || session.prompt)),
  );
  const bottom = [
    ...status.slice(-Math.max(1, rows - 6)),
    ...(isCramped ? [] : [...tagLines(session), footer(session, width)]),
  ].map(inset);
  const { view } = session;
  const height = Math.max(1, rows - 2 - bottom.length);
  const body = view.draw(columns, height).slice(0, height);
  while (body.length < height) body.push([]);
  const top = [header(session, width), view.title(width)].map(inset);
  return [...top, ...body.map((line) => truncate(line, columns)), ...bottom].slice(-rows);
}
