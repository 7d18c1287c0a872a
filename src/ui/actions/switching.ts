import type { Tab } from '../frame.ts';
import { headerModel, type HeaderNeeds } from '../frames/header.ts';
import { insetOf, TOP_LINES } from '../geometry.ts';
import { tabAt } from '../rows/header.ts';
import { Handle } from '../state/handle.ts';
import { Refusal } from '../state/messages.ts';
import type { Uses } from '../state/parts.ts';
import type { Outcome } from '../state/press.ts';
import type { Direction } from '../state/walk.ts';
import type { Actions } from './action.ts';

type Needs = HeaderNeeds & Uses<'query' | 'cursor' | 'views' | 'focus' | 'readings' | 'host' | 'typedAhead'>;

export function switchingActions(needs: Needs): Actions<'switchUnit' | 'nextTab' | 'previousTab' | 'click'> {
  const { store, query, cursor, views, focus, readings, tabs, host, typedAhead } = needs;
  /** Where the last switch came from and led, so that switching straight back returns there. */
  let last: { from: Handle | undefined; to: Handle | undefined } | undefined;

  function sessionOf(entry: Handle | undefined): Handle | undefined {
    const record = entry?.recordIn(store.index);
    const session = record === undefined ? -1 : store.index.sessions.of(record);
    return session < 0 ? undefined : new Handle(store.index, session);
  }

  /** Where it was being read, or else its newest entry that matches. */
  function entryOf(session: Handle | undefined): Handle | undefined {
    const { index } = store;
    const record = session?.recordIn(index);
    if (record === undefined) return undefined;
    const read = readings.find(index.valueOf('run', record))?.selected;
    const rows = Array.from(index.sessions.rowsOf(record), (row) => new Handle(index, row));
    return query.matches.has(read) ? read : (rows.findLast((row) => query.matches.has(row)) ?? rows.at(-1));
  }

  function switchUnit(): Outcome {
    if (query.unit === 'entries' && store.index.sessions.rowCount === 0)
      throw new Refusal('No session is open; run again with --transcripts, or name their files too');
    const from = cursor.selected;
    const goTo = (goal: Handle | undefined): void => {
      if (goal) cursor.select(goal);
      views.sync();
      last = { from, to: cursor.selected };
    };
    query.show(query.unit === 'entries' ? 'sessions' : 'entries');
    const isReturn = from?.is(last?.to);
    const goal = isReturn ? last!.from : undefined;
    return focus.whenComplete(() =>
      goTo(goal ?? (query.unit === 'sessions' ? sessionOf(from) : entryOf(from))),
    );
  }

  function showTab(tab: Tab): Outcome {
    views.closeAll();
    query.set(tabs.textFor(tab));
    if ((tab === 'sessions') !== (query.unit === 'sessions')) return switchUnit();
  }

  function turnTab(direction: Direction): Outcome {
    const shown = tabs.models();
    const next = shown.at((shown.findIndex(({ isActive }) => isActive) + direction) % shown.length)!;
    if (next.isActive) throw new Refusal('No row is flagged or disputed, and no session is open');
    return showTab(next.name);
  }

  return {
    nextTab: () => turnTab(1),
    previousTab: () => turnTab(-1),
    click({ text = '', scene }) {
      const [column = -1, line = -1] = text.split(';').map((number) => Number(number) - 1);
      const { margin, width } = insetOf(host.size.width);
      const tab = line === 0 && tabAt(headerModel(needs), width, column - margin);
      if (tab) return showTab(tab);
      if (views.top.click?.(column, line - TOP_LINES)) typedAhead.putBack([{ key: 'enter', scene }]);
    },
    switchUnit: () =>
      query.unit === 'entries' && store.index.sessions.rowCount === 0
        ? store.load().then(switchUnit)
        : switchUnit(),
  };
}
