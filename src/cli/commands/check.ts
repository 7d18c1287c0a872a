import { findLost } from '../../labels/lost.ts';
import { maskFor } from '../../render/card.ts';
import { omissionLines, omissionsJson, problemLine, remarksOn } from '../../render/problems.ts';
import { counted } from '../../text/format.ts';
import { span } from '../../text/line.ts';
import { printJson, printLines } from '../io.ts';
import type { CommonOptions } from '../options.ts';
import { storeOptionsOf, withStore } from '../reading.ts';

export async function run(paths: string[], options: CommonOptions): Promise<void> {
  await withStore({ ...storeOptionsOf(paths, options), withoutCache: true }, async (store) => {
    const { index, problemCount } = store;
    const mask = maskFor(options.reveal);
    const problems = mask(store.problems());
    const vanished = findLost(store).length;
    const loss =
      vanished > 0
        ? [
            `${counted(vanished, 'label')} written here vanished from the log; U in the explorer restores them`,
          ]
        : [];
    if (problemCount > 0) process.exitCode = 1;
    if (options.json) {
      const counts = {
        entries: index.rowCount,
        problem_count: problemCount,
        repeats: index.repeatCount,
        orphans: index.labels.orphanCount,
        vanished_labels: vanished,
      };
      const records = mask(omissionsJson(store.omissions()));
      const notes = mask([...loss, ...store.notes()]);
      const listed = problems.map(({ path, line = null, message }) => ({ file: path, line, message }));
      return printJson(
        { ok: problemCount === 0, ...counts, problems: listed, transcript_records: records, notes },
        options,
      );
    }
    const unlisted = problems.length < problemCount ? ` (the first ${problems.length} are listed)` : '';
    const outcome =
      problemCount === 0
        ? span('no problems', 'good')
        : span(counted(problemCount, 'problem') + unlisted, 'bad');
    await printLines([
      ...problems.map((problem) => problemLine(problem, store.options)),
      [span(`${counted(index.rowCount, 'entry', 'entries')}, `), outcome],
      ...loss.map((warning) => [span(warning, 'warn')]),
      ...mask([...remarksOn(store), ...omissionLines(store.omissions())]).map((remark) => [
        span(remark, 'dim'),
      ]),
    ]);
  });
}
