import type { Command } from '../text/shell.ts';

/** Programs that test, build or lint whatever their arguments. */
const RUNNERS = [
  'jest vitest mocha ava tap tsc tsgo vue-tsc tsup eslint oxlint biome prettier stylelint esbuild webpack rollup',
  'pytest py.test unittest tox nox ruff mypy pyright basedpyright ty flake8 pylint black pre-commit prek',
  'golangci-lint staticcheck gotestsum rustc rspec rubocop standardrb rake',
  'mvn mvnw gradle gradlew javac msbuild',
  'make gmake just task turbo nx lefthook',
].flatMap((names) => names.split(' '));

const SCRIPT = String.raw`(?:run|run-script|t|[\w:-]{0,40}(?:test|build|lint|check|verify|validate|compile|e2e|tsc)[\w:-]{0,40})`;

/** Programs that do so with one of these among their first arguments. */
const VERBS = Object.entries({
  'npm pnpm yarn bun': `${SCRIPT}|${RUNNERS.join('|')}`,
  'deno vite next astro playwright rails': 'test|build|check|lint|task',
  'node tsx': '--test',
  'python python3 ruby bash sh': String.raw`test|\S{0,200}(?:test|spec|lint|check|build)\S{0,80}\.(?:py|rb|sh)`,
  go: 'test|build|vet|install',
  cargo: 'test|t|nextest|build|b|check|c|clippy|fmt',
  mix: 'test|compile|credo|dialyzer|format|precommit|check|ci|do',
  dotnet: 'test|build|format|publish',
  mise: `r|ci|${SCRIPT}`,
}).flatMap(([programs, verbs]) => programs.split(' ').map((program) => [program, `^(?:${verbs})$`] as const));

const PATTERNS = new Map(VERBS.map(([program, verbs]) => [program, new RegExp(verbs)]));
const OWN_SCRIPT = /(?:test|lint|check|build)[\w-]*\.sh$/;

export const RUNNER_CLUE = new RegExp(
  String.raw`\b(?:${[...RUNNERS, ...PATTERNS.keys()].join('|')})(?![\w/.-])`,
);

export function isRunner({ program, args }: Command): boolean {
  const verbs = PATTERNS.get(program);
  if (verbs) return args.slice(0, 6).some((arg) => verbs.test(arg));
  return RUNNERS.includes(program) || OWN_SCRIPT.test(program.slice(-80));
}
