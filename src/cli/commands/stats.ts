import type { Survey, SurveyOptions } from '../../analysis/survey-types.ts';
import { checkSurvey, survey } from '../../analysis/survey.ts';
import { maskFor } from '../../render/card.ts';
import { comparisonLines, groupLines, leftOutLines, periodsLine } from '../../render/groups.ts';
import { statsFigures } from '../../render/stats.ts';
import type { Line } from '../../text/line.ts';
import { outputWidth, printJson, printLines } from '../io.ts';
import type { CommonOptions } from '../options.ts';
import { queryTextOf, selectedRows, storeOptionsOf, withStore } from '../reading.ts';

function linesOf(figures: Survey, titleOf: (issue: string) => string | undefined): Line[] {
  const { by, groups, period, previous } = figures;
  const heading = period && previous ? [periodsLine(period, previous.period), []] : [];
  if (by && groups)
    return [...heading, ...groupLines(by, groups, outputWidth(), titleOf), ...leftOutLines(figures)];
  if (previous) return [...heading, ...comparisonLines(figures, previous, outputWidth())];
  return statsFigures(figures, outputWidth(100)).map(({ line }) => line);
}

export async function run(paths: string[], options: CommonOptions & SurveyOptions): Promise<void> {
  checkSurvey(options);
  await withStore(storeOptionsOf(paths, options), async (store) => {
    const figures = await survey(store, queryTextOf(options), await selectedRows(store, options), options);
    const mask = maskFor(options.reveal);
    if (options.json) await printJson(figures, options);
    else await printLines(linesOf(mask(figures), (issue) => mask(store.index.titles.get(issue))));
  });
}
