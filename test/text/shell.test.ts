import assert from 'node:assert/strict';
import { test } from 'node:test';
import { commandsRunBy } from '../../src/text/shell.ts';

const run = (script) => commandsRunBy(script).map(({ program, args }) => [program, ...args].join(' '));

test('a script is split into what it runs', () => {
  for (const [script, ...commands] of [
    ['a 1 && b *.ts || c; d | e', 'a 1', 'b *.ts', 'c', 'd', 'e'],
    ['a \\\n  b # c; d\r\ne', 'a b', 'e'],
    ['a 2>&1 >out b < in', 'a b'],
    ['A=1 sudo -u db timeout 5 /bin/a "b; c"', 'a b; c'],
    ['if ! a; then zsh -l -c "b && c"; fi', 'a', 'b', 'c', 'fi'],
    ["a <<'END' | b\nc\nENDING\nEND\nd", 'a', 'b', 'd'],
    ['a <<END\nEND\nb <<END\nc', 'a', 'b'],
    ['a <<< b\nc', 'a', 'c'],
  ])
    assert.deepEqual(run(script), commands, script);
});

test('a command knows its variables, its input and its pipe', () => {
  const [first, second] = commandsRunBy('A=1 env B=2 a <<END |\ntext\nEND\nb');
  assert.deepEqual([first.variables, first.input, second.pipedFrom], [['A=1', 'B=2'], 'text\n', first]);
});
