import { appendFileSync, readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { call, jsonLines } from '../support/entries.ts';

/** Does to a log, at random, what git and other programs do. Entries are named `int-N` and say `prompt N`. */
export function upheavals(path, random) {
  let count = 0;
  const lines = () => readFileSync(path, 'utf8').match(/.*\n/g) ?? [];
  const fresh = () =>
    jsonLines(
      Array.from({ length: 1 + random.below(7) }, () =>
        call(1000 + count++, { created_at: call(random.below(80)).created_at }),
      ),
    );
  const otherVersion = () =>
    fresh() +
    lines()
      .filter(() => random.chance(0.95))
      .join('');
  /** The rest of a version that is being written. */
  let rest = '';
  const changes = [
    () => appendFileSync(path, fresh()),
    () => {
      writeFileSync(`${path}.new`, otherVersion());
      renameSync(`${path}.new`, path);
    },
    () => writeFileSync(path, otherVersion()),
    () => {
      const whole = readFileSync(path, 'utf8');
      const cut = random.below(whole.length);
      rest = whole.slice(cut);
      truncateSync(path, cut);
    },
    () => {
      const version = otherVersion();
      const cut = random.below(version.length);
      rest = version.slice(cut);
      rmSync(path);
      writeFileSync(path, version.slice(0, cut));
    },
  ];
  return () => {
    if (rest === '') return random.pick(changes)();
    appendFileSync(path, `${rest}`);
    rest = '';
  };
}
