import type { Command } from '../text/shell.ts';

/** Programs that test, build or lint whatever their arguments. */
const RUNNERS = [
  'jest vitest mocha ava tap tsc tsgo vue-tsc tsup eslint oxlint biome prettier stylelint esbuild webpack rollup',
  'pytest py.test unittest tox nox ruff mypy pyright basedpyright ty flake8 pylint black pre-commit prek',
  'gofmt golangci-lint staticcheck gotestsum rustc rspec rubocop standardrb rake',
  'mvn mvnw gradle gradlew javac msbuild',
  'make gmake just task turbo nx lefthook act',
].flatMap((names) => names.split(' '));

const OPTIONS = String.raw`(?:(?:[-+]\S+|workspace) (?:[^-\s]\S* )?)*`;
const CHECK = 'test|spec|build|lint|check|verify|validate|compile|e2e';
const TASK = String.raw`(?:run|run-script|r) ${OPTIONS}[\w:-]+|t|ci|[\w:-]*(?:${CHECK})[\w:-]*`;
const SCRIPT_FILE = String.raw`\S*(?:${CHECK})[\w-]*\.(?:py|rb|sh)`;

/** Programs that do so when one of these follows their options. */
const VERBS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    'npm pnpm yarn bun mise': `${TASK}|${RUNNERS.join('|')}`,
    'deno vite next astro playwright rails': 'test|test:\\w+|build|check|lint|task',
    'node tsx': '--test',
    'python python3 ruby bash sh': `manage\\.py test|${SCRIPT_FILE}`,
    go: 'test|build|vet|install',
    cargo: 'test|t|nextest|build|b|check|c|clippy|fmt',
    mix: 'test|compile|credo|dialyzer|format|precommit|check|ci|do',
    dotnet: 'test|build|format|publish',
  }).flatMap(([programs, verbs]) => programs.split(' ').map((program) => [program, verbs] as const)),
);

const MOST_ARGUMENTS = 8;
const LONGEST_ARGUMENT = 100;

/** Whether a script may start a runner. Most outputs need not be read. */
export const RUNNER_CLUE = new RegExp(
  [
    String.raw`\b(?:${RUNNERS.join('|')})(?:$|[ \n;&|)'"])`,
    String.raw`\b(?:npm|pnpm|yarn|bun|mise|deno|vite|next|astro|playwright|rails|cargo|mix|dotnet) `,
    String.raw`\bgo (?:-C|${VERBS.get('go')})| --test\b|\.py test|(?:${CHECK})[\w-]{0,60}\.(?:py|rb|sh)\b`,
  ].join('|'),
);

export function isRunner({ program, args }: Command): boolean {
  if (RUNNERS.includes(program)) return true;
  const verbs = VERBS.get(program);
  const words = (verbs ? args.slice(0, MOST_ARGUMENTS) : [program]).map((word) =>
    word.slice(-LONGEST_ARGUMENT),
  );
  return new RegExp(`^${OPTIONS}(?:${verbs ?? SCRIPT_FILE})(?: |$)`).test(
    words.map((word) => word.replace(/\s/g, '_')).join(' '),
  );
}
