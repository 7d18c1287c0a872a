import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hiddenFailure } from '../../src/signals/hidden-failure.ts';
import { fakeKey } from '../support/entries.ts';
import { shellCall } from './support.ts';

const evidence = (...call) => hiddenFailure.of(shellCall(...call));

/** A command, a line with which it fails, and the line with which it passes. */
const VERDICTS = [
  ['node --test', '# fail 1', '# fail 0'],
  ['node --import tsx --test', 'ℹ fail 12', 'ℹ fail 0'],
  ['npx jest', 'Tests:       1 failed, 1 passed, 2 total', 'Tests:       2 passed, 2 total'],
  ['pnpm vitest run', '      Tests  1 failed | 1 passed (2)', '      Tests  2 passed (2)'],
  ['npx mocha', '  1 failing', '  1 passing (3ms)'],
  ['bun test', ' 1 fail', ' 0 fail'],
  ['bun test', '(fail) adds [0.15ms]', '(pass) reports (fail) lines'],
  ['bun run test', 'error: script "test" exited with code 1', '@shop/core test: Exited with code 0'],
  ['npx tsc', "a.ts(1,5): error TS2322: Type 'string' is not assignable", 'Found 0 errors.'],
  ['npx eslint .', '✖ 1 problem (1 error, 0 warnings)', '✖ 1 problem (0 errors, 1 warning)'],
  ['bunx biome check', 'Found 4 errors.', 'Found 4 warnings.'],
  ['npx oxlint', 'Found 0 warnings and 1 error.', 'Found 1 warning and 0 errors.'],
  ['npx prettier --check .', '[warn] Code style issues found in the above file.', 'Checking formatting...'],
  ['npm run build', '✘ [ERROR] Could not resolve "./no.js"', '  dist/error.js  1.2kb'],
  ['pytest', '===== 1 failed, 1 passed in 0.05s =====', '===== 1 passed, 1 xfailed in 0.05s ====='],
  ['python3 -m pytest -q', '3 passed, 1 error in 0.04s', 'test_a.py::test_failed PASSED'],
  ['python -m unittest', 'FAILED (failures=1)', 'OK (expected failures=1)'],
  ['ruff check --fix', 'Found 3 errors (2 fixed, 1 remaining).', 'Found 3 errors (3 fixed, 0 remaining).'],
  ['ruff format --check', '1 file would be reformatted', '1 file reformatted'],
  ['mypy .', 'Found 1 error in 1 file (checked 1 source file)', 'a.py:2: note: error codes are hidden'],
  ['flake8', "./a.py:1:1: F401 'os' imported but unused", ''],
  ['pyright', '1 error, 0 warnings, 0 informations', '0 errors, 2 warnings, 0 informations'],
  ['go test ./...', '--- FAIL: TestA (0.00s)', '--- PASS: TestFAIL (0.00s)'],
  ['go test ./...', 'FAIL\tshop [build failed]', 'ok  \tshop/errors\t0.002s'],
  ['go vet ./...', 'vet: ./a.go:2:23: undefined: x', '    a_test.go:3: an error, as expected'],
  ['cargo test', 'test result: FAILED. 0 passed; 1 failed; 0 ignored', 'test result: ok. 1 passed; 0 failed'],
  ['cargo +nightly build', 'error[E0425]: cannot find value `x`', '   Compiling thiserror v2.0.0'],
  ['cargo fmt --check', 'Diff in /shop/src/lib.rs:1:', ''],
  ['bundle exec rspec', '1 example, 1 failure', '1 example, 0 failures'],
  [
    'rspec',
    '0 examples, 0 failures, 1 error occurred outside of examples',
    '2 examples, 0 failures, 1 pending',
  ],
  [
    'bin/rails test',
    '1 runs, 1 assertions, 0 failures, 1 errors, 0 skips',
    '1 runs, 1 assertions, 0 failures, 0 errors',
  ],
  [
    'rubocop -a',
    '1 file inspected, 9 offenses detected, 8 offenses corrected',
    '1 file inspected, 9 offenses detected, 9 offenses corrected',
  ],
  ['rake test', 'rake aborted!', ''],
  [
    './mvnw test',
    '[ERROR] Tests run: 4, Failures: 0, Errors: 1',
    '[INFO] Tests run: 4, Failures: 0, Errors: 0',
  ],
  ['mvn -q test', '[ERROR] Failed to execute goal a:b on project a', '[INFO] BUILD SUCCESS'],
  ['./gradlew test', 'BUILD FAILED in 45s', 'BUILD SUCCESSFUL in 45s'],
  ['javac A.java', 'A.java:1: error: incompatible types', 'A.java:1: warning: no error'],
  ['mix test', '1 doctest, 1 test, 1 failure', '1 doctest, 1 test, 0 failures'],
  ['mix compile', '== Compilation error in file lib/b.ex ==', 'Compiling lib/error.ex'],
  ['mix credo', '14 mods/funs, found 1 code readability issue.', '14 mods/funs, found no issues.'],
  ['dotnet test', 'Failed!  - Failed:     1, Passed:    16', 'Passed!  - Failed:     0, Passed:    17'],
  ['dotnet test', 'Test summary: total: 1, failed: 1, succeeded: 0', 'Test summary: total: 1, failed: 0'],
  ['dotnet build', '    1 Error(s)', '    0 Error(s)'],
  ['make', 'make: *** [Makefile:2: test] Error 1', 'cc -Werror a.c'],
];

for (const [command, failing, passing] of VERDICTS)
  test(`${command} fails with: ${failing.trim()}`, () => {
    const said = evidence(`${command} 2>&1 | tail`, `before\n${failing}\nafter`);
    assert.ok(said?.endsWith(`“${failing.trim().replace(/\s+/g, ' ')}”`), said);
    assert.equal(evidence(`${command} 2>&1 | tail`, `before\n${passing}\nafter`), undefined);
  });

const FAILED = '--- FAIL: TestA (0.00s)';

test('the evidence says what failed, and quotes the line', () => {
  assert.equal(evidence('go test | tail', FAILED), `tests failed, but the call succeeded: “${FAILED}”`);
  assert.match(evidence('go build; true', './a.go:2:23: undefined: x'), /^the build failed/);
  const key = fakeKey('ghp_', 36);
  assert.ok(
    !evidence('go build; true', `./a.go:2:23: ${'word '.repeat(18)}${key}`).includes(key.slice(0, 9)),
  );
});

test('a runner is found behind whatever starts it', () => {
  for (const command of [
    'cd api && CGO_ENABLED=0 timeout -k 5 60s go test ./... || true',
    'env -u HOME A=b mise exec go@1.24 -- go test',
    'uv run --with pytest-cov pytest; echo done',
    `bash -lc 'cd x\nnpm test' > log; tail log`,
    'for p in a b; do (cd $p; yarn test:unit); done',
    'pnpm --filter web run ci',
    'just ci',
    'mise run check',
    './scripts/test.sh | tail',
    "cat > a_test.go <<EOF\nit's\nEOF\ngo test | head",
  ])
    assert.ok(evidence(command, FAILED), command);
});

test('a command that merely prints such text is no failure', () => {
  for (const command of [
    'cat go-test.log',
    'grep -h "go test" -A3 notes.md',
    'git log --grep jest',
    'git commit -m "Make go test pass"',
    'git commit -m "$(cat <<\'EOF\'\nRun "it"\nnpm test\nEOF\n)" && git log -1',
    'cat <<EOF\ngo test ./...\nEOF',
    'cat log # go test',
    'cat log > make',
    'command -v pytest; cat log',
    'npm view jest readme',
    'go doc testing',
    'bun run src/show-log.ts',
    `go test ./... && echo '${FAILED}'`,
  ])
    assert.equal(evidence(command, FAILED), undefined, command);
  assert.equal(
    evidence('go build && grep -rn FAIL .', `notes.md:3:${FAILED}\nnotes.md:4: FAIL x`),
    undefined,
  );
});

test('only a call that succeeded hides a failure', () => {
  for (const status of ['failed', 'refused', 'interrupted', 'continued', 'running'])
    assert.equal(evidence('go test', FAILED, { status }), undefined, status);
  assert.equal(evidence('go test', FAILED, { status: undefined, exitCode: 1 }), undefined);
});

test('a poll is judged by the command that it continues', () => {
  assert.ok(evidence('', FAILED, { body: { continues: 'go test | tee log' } }));
  assert.equal(evidence('', FAILED, { body: { continues: 'tail -f log' } }), undefined);
});

test('colours, task names, CRLF and a printed result hide nothing', () => {
  for (const output of [
    `\x1b[31m${FAILED}\x1b[0m`,
    `[test:ci] ${FAILED}`,
    `@shop/api test: ${FAILED}`,
    'ok\r\nFAIL\r\n',
    JSON.stringify({ wall_time_seconds: 1, output: `ok\n${FAILED}` }),
    JSON.stringify({ wall_time_seconds: 1, output: 'FAIL\tshop' }, null, 2),
  ])
    assert.ok(evidence('npm test', output), output);
});
