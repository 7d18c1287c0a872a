import { narrowedBy } from '../../query/parse.ts';
import type { Uses } from '../state/parts.ts';
import type { View } from './view.ts';

export type DrillingNeeds = Uses<'views' | 'query' | 'trail'>;

/** Lists the rows behind a figure. Esc comes back to the view that shows it. */
export function showRowsBehind(
  { views, query, trail }: DrillingNeeds,
  view: View,
  terms: string,
  within = query.text,
): void {
  views.closeAll();
  trail.detour(narrowedBy(within, terms), () => views.open(view));
}
