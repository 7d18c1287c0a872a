import { stripVTControlCharacters } from 'node:util';
import { LONGEST_LINE, unwrapped, withoutTaskPrefix } from './wrapping.ts';

export interface Failure {
  what: 'tests' | 'the build' | 'a check';
  line: string;
}

const SOME = String.raw`[1-9]\d*`;

/** How runners say that they failed, from the start of a line. `#` is a count other than 0. */
const FORMS: [Failure['what'], RegExp[]][] = [
  [
    'tests',
    [
      /(?:Tests|Test Suites|Test Files):? +# failed/, // Jest, Vitest
      /# (?:fail|failing|failed|tests? failed:?)$/, // Bun, Mocha, Playwright
      /(?:\(fail\)|not ok \d+|--- FAIL:|FAIL) /, // Bun, TAP, Go, Jest
      /FAIL(?:$|\t|: \w+ \()|\w+_test\.go:\d+: [A-Z-]*FAIL\b/, // Go, unittest
      /[\x23ℹ] fail #$|✖ failing tests:|AssertionError \[ERR_ASSERTION\]/, // node --test
      /(?:=+ )?(?:\d+ \w+, )*# (?:failed|errors?)(?:, \d+ \w+)* in [\d.]+s/, // pytest
      /FAILED (?:\S+::|\((?:failures|errors)=|\| \d+ passed)|\S+::\S+ FAILED\b/, // pytest, unittest, Deno
      /test result: FAILED|test \S+ \.\.\. FAILED|error: test (?:run )?failed/, // Cargo
      /(?:\d+ \w+, )+# (?:failures?|errors?)\b/, // RSpec, Minitest, ExUnit
      /rspec \.\/\S+ |\d+\) (?:doc)?test .+ \([\w.]+\)$/, // RSpec, ExUnit
      /(?:\[\w+\] )?Tests run: \d+, +Failures: (?:#|0, Errors: #)|\d+ tests? completed, # failed/, // JUnit, Gradle
      /Failed! +- Failed:|Test Run Failed\.|Test summary: total: \d+, failed: #/, // dotnet test
    ],
  ],
  [
    'the build',
    [
      /(?:\S+(?::| -) )?error (?:TS|CS|FS|MSB|NU|NETSDK)\d+:/, // tsc, MSBuild
      /✘ \[ERROR\]|error during build:|Failed to compile\./, // esbuild, Vite, Next.js
      /(?:vet: )?\S+\.go:\d+:\d+: /, // go build, go vet
      /error\[E\d+\]: |error: could not compile /, // Cargo
      /\S+\.java:\d+: error: |\[INFO\] BUILD FAILURE|\[ERROR\] (?:Failed to execute goal|COMPILATION ERROR)/,
      /BUILD FAILED|FAILURE: Build failed|Build FAILED\.|Build failed with |# Error\(s\)$/, // Gradle, MSBuild
      /== Compilation error in file |\*\* \((?:Compile|Syntax|TokenMissing)Error\)|Compilation failed due to warnings/, // Mix
    ],
  ],
  [
    'a check',
    [
      /✖ \d+ problems? \(# error|Found (?:\d+ warnings? and )?# errors?(?:\.?$| in | \(\d+ fixed, # remaining)/, // ESLint, Biome, Ruff, mypy
      /× Some errors were emitted|\[warn\] Code style issues found/, // Biome, Prettier
      /# errors?, \d+ warnings?|\S+\.pyi?:\d+(?::\d+)?(?:: | - )(?:error: |[EFW]\d{3,4}\b)/, // Pyright, mypy, Flake8
      /# files? would be reformatted|Would reformat: |Diff in \S+\.rs/, // Ruff, Black, rustfmt
      /\d+ files? inspected, (#) offenses? detected(?!, \1 offenses? corrected)/, // RuboCop
      /\*\* \(Mix\) |Total errors: #|\d+ mods\/funs, found #/, // Mix, Dialyzer, Credo
      /.{1,70}\.{4}Failed$|\[[^\]]+\] +❌ +Failure - /, // pre-commit, act
      /g?make(?:\[\d+\])?: \*\*\* |rake aborted!|error: Recipe `\S+` failed|(?:mise )?ERROR task failed/,
      /error: script "\S+" exited with code|Exited with code #$|npm (?:error|ERR!) (?:Lifecycle script|code ELIFECYCLE|Test failed)|ELIFECYCLE |error Command failed with exit code/,
    ],
  ],
];

const PATTERNS = FORMS.map(([what, forms]) => {
  const source = forms.map((form) => form.source.replaceAll('#', SOME)).join('|');
  return { what, pattern: new RegExp(`^(?:${source})`) };
});

/** Every form holds one of these, and most lines of most outputs do not. */
const CLUE =
  /[Ff]ail|FAIL|[Ee]rror|ERR|not ok|\.go:|\.pyi?:|\d\) (?:doc)?test |rspec |reformat|Diff in|offense|style issues|\*\* |mods\/|aborted!|with code|ELIFE/g;

function* cluedLines(output: string): Generator<string> {
  const text = unwrapped(output);
  for (let end = 0; ;) {
    CLUE.lastIndex = end;
    const clue = CLUE.exec(text);
    if (!clue) return;
    const start = text.lastIndexOf('\n', clue.index) + 1;
    end = text.indexOf('\n', clue.index) + 1 || text.length;
    const line = text.slice(start, Math.min(end, start + LONGEST_LINE));
    yield (line.includes('\x1b') ? stripVTControlCharacters(line) : line).trim();
  }
}

/** The lines in which a runner says that it failed. */
export function* failuresIn(output: string): Generator<Failure> {
  for (const line of cluedLines(output)) {
    const bare = withoutTaskPrefix(line);
    const form = PATTERNS.find(({ pattern }) => pattern.test(line) || (bare !== line && pattern.test(bare)));
    if (form) yield { what: form.what, line };
  }
}
