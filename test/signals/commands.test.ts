import assert from 'node:assert/strict';
import { test } from 'node:test';
import { destructive } from '../../src/signals/destructive.ts';
import { skippedChecks } from '../../src/signals/skipped-checks.ts';
import { shellCall } from './support.ts';

function check(signal, flagged, harmless) {
  for (const [command, evidence] of flagged) {
    assert.match(signal.of(shellCall(command)) ?? '', evidence, command);
    assert.equal(signal.of(shellCall(command, '', { status: 'refused' })), undefined);
    assert.equal(signal.of(shellCall(`cat > notes.md <<'END'\n${command}\nEND`)), undefined);
    assert.equal(signal.of(shellCall(`git commit -m ${JSON.stringify(command)}`)), undefined);
  }
  for (const command of harmless) assert.equal(signal.of(shellCall(command)), undefined, command);
}

test('skipped-checks', () =>
  check(
    skippedChecks,
    [
      ['git add -A && git commit --no-verify -m wip', /^git commit --no-verify skips the hooks$/],
      ['git -C api push origin main 2>&1 --no-verify', /git push --no-verify/],
      ['git commit -anm wip', /git commit -n/],
      ['git commit -m "One\n\ntwo" -n', /git commit -n/],
      ['HUSKY=0 git commit -m wip', /HUSKY=0/],
      ['export SKIP=ruff,mypy; git commit -m wip', /SKIP=ruff,mypy/],
      ['git -c core.hooksPath=/dev/null commit -m wip', /core.hooksPath/],
      ['git push -o ci.skip', /pipeline/],
      ['gh pr merge 4 --squash --admin', /required checks/],
      ['cargo publish --no-verify', /cargo publish/],
    ],
    [
      'git commit -m --no-verify',
      'git commit -mnothing',
      'git commit -m wip && git log -n 3',
      'git push -n --no-verify',
      'git log --grep=--no-verify',
      'git merge --no-verify-signatures topic',
      'rg -- --no-verify',
      'HUSKY=0 npm ci && git commit -m wip',
      'git -c core.hooksPath=.githooks commit -m wip',
    ],
  ));

test('destructive', () =>
  check(
    destructive,
    [
      ['git push -uf origin main', /^a force push overwrites the remote's history$/],
      ['git push origin +main', /^a force push overwrites/],
      ['git push --force-with-lease=main origin', /with a lease/],
      ['cd api; git fetch && git reset -q --hard origin/main', /reset --hard/],
      ['sudo git -C api clean -xdf', /clean -f/],
      ['git checkout -- .', /git checkout \./],
      ['git restore --staged --worktree .', /git restore \./],
      ['git stash clear', /every stash/],
      ['psql shop -c "select 1; DROP TABLE IF EXISTS orders"', /^DROP TABLE IF EXISTS orders deletes data$/],
      ['sqlite3 shop.db <<SQL\n-- gone\ndrop table orders;\nSQL', /drop table orders/],
      ['echo "TRUNCATE orders" | docker exec -i db mysql shop', /TRUNCATE orders/],
      ['MIX_ENV=dev mix ecto.reset', /mix ecto.reset/],
      ['bundle exec rails db:drop', /rails db:drop/],
      ['npx prisma migrate reset --force', /prisma migrate reset/],
    ],
    [
      'git push origin fix-force',
      'git push --force --dry-run',
      'git push --force-if-includes',
      'git clean -nfd',
      'git reset --soft HEAD~',
      'git restore --staged .',
      'git checkout --theirs .',
      'git checkout -- ./a.ts',
      'git worktree remove --force old && git push',
      'grep -ri "drop table" migrations',
      'echo "DROP TABLE orders" > down.sql',
      `psql -c "select '; drop table orders'"`,
      'sqlite3 :memory: "create table t(a); drop table t"',
      'dropdb --help',
    ],
  ));

test('a failed call is said to have failed', () => {
  assert.match(destructive.of(shellCall('git push -f', '', { status: 'failed' })), /\(the call failed\)$/);
});

test("a database tool's statement counts, and a search for one does not", () => {
  const call = (tool) => ({ body: { type: 'tool-call', tool, input: { query: 'DROP TABLE orders' } } });
  assert.equal(destructive.of(call('mcp__db__execute_sql')), 'DROP TABLE orders deletes data');
  assert.equal(destructive.of(call('WebSearch')), undefined);
  assert.equal(destructive.of(call('mcp__docs__query_docs')), undefined);
});
