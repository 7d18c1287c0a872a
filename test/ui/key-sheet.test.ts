import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PROMPT_SCOPES, VIEW_SCOPES } from '../../src/ui/keys/binding.ts';
import { bindingFor, BINDINGS, KEY_TABLE, keyNames, worksIn } from '../../src/ui/keys/table.ts';
import { ROOT } from '../support/sandbox.ts';

const SHEET = /(?<=<!-- keys -->\n)[^]*(?=<!-- \/keys -->)/;

test('docs/keys.md lists the key table; UPDATE_DOCS=1 rewrites it', () => {
  const path = join(ROOT, 'docs/keys.md');
  const row = (binding) =>
    `| ${keyNames(binding)
      .map((name) => `\`${name}\``)
      .join(' ')} | ${binding.help} |\n`;
  const sections = Object.entries(KEY_TABLE).map(
    ([title, bindings]) =>
      `\n## ${title}\n\n| Keys | Action |\n| --- | --- |\n${bindings
        .filter(({ help }) => help)
        .map(row)
        .join('')}`,
  );
  const sheet = `${sections.join('')}\n`;
  if (process.env.UPDATE_DOCS)
    writeFileSync(
      path,
      readFileSync(path, 'utf8').replace(SHEET, () => sheet),
    );
  assert.equal(SHEET.exec(readFileSync(path, 'utf8'))[0], sheet);
});

test('no binding hides another', () => {
  for (const binding of BINDINGS) {
    for (const scope of [...VIEW_SCOPES, ...PROMPT_SCOPES].filter((one) => worksIn(binding, one))) {
      for (const key of Object.keys(binding.keys))
        assert.equal(bindingFor(key, scope), binding, `${key} in ${scope}`);
    }
  }
});
