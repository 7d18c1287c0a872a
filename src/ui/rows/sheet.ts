import { gap, span, type Line } from '../../text/line.ts';

export const sheetHeading = (title: string, query: string): Line => [
  span(title, 'accent'),
  span(query && ' for ', 'dim'),
  span(query, 'bold'),
];

/** In place of figures that are not there. */
export const waitingLines = (failure: string | undefined): Line[] => [
  [],
  [gap(2), failure ? span(failure, 'bad') : span('Counting…', 'dim')],
];
