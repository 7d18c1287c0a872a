import { periodsOf, type Period } from '../../analysis/periods.ts';
import type { Survey, SurveyOptions } from '../../analysis/survey-types.ts';
import { checkSurvey, survey } from '../../analysis/survey.ts';
import { maskFor } from '../../render/card.ts';
import { comparisonLines, groupLines, leftOutLines, periodsLine } from '../../render/groups.ts';
import { mostBars } from '../../render/chart.ts';
import { statsSheet } from '../../render/stats.ts';
import type { Line } from '../../text/line.ts';
import { outputWidth, printJson, printLines } from '../io.ts';
import type { CommonOptions } from '../options.ts';
import { queryTextOf, selectedRows, storeOptionsOf, withStore } from '../reading.ts';

const PIPED_STATS_WIDTH = 100;

function linesOf(figures: Survey, bars: Period[], titleOf: (issue: string) => string | undefined): Line[] {
  const { by, groups, period, previous } = figures;
  const heading = period && previous ? [periodsLine(period, previous.period), []] : [];
  if (by && groups)
    return [...heading, ...groupLines(by, groups, outputWidth(), titleOf), ...leftOutLines(figures)];
  if (previous) return [...heading, ...comparisonLines(figures, previous, outputWidth())];
  return statsSheet(figures, bars, { width: outputWidth(PIPED_STATS_WIDTH) }).lines;
}

export async function run(paths: string[], options: CommonOptions & SurveyOptions): Promise<void> {
  checkSurvey(options);
  await withStore(storeOptionsOf(paths, options), async (store) => {
    const rows = await selectedRows(store, options);
    const figures = await survey(store, queryTextOf(options), rows, options);
    const mask = maskFor(options.reveal);
    if (options.json) return printJson(figures, options);
    const bars = periodsOf(store.index, rows, mostBars(outputWidth(PIPED_STATS_WIDTH)));
    await printLines(linesOf(mask(figures), bars, (issue) => mask(store.index.titles.get(issue))));
  });
}
