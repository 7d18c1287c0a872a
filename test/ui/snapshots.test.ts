// Whole screens of the built explorer, on invented data at a fixed time. UPDATE_SNAPSHOTS=1 rewrites them.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { BIN, sandbox } from '../support/sandbox.ts';
import { KEYS } from '../support/terminal.ts';
import { conversation, writeStory } from './conversation.ts';
import { NOW, writeEverySource } from './every-source.ts';

const SIZES = [
  { columns: 80, rows: 24 },
  { columns: 160, rows: 45 },
];

const detail = (query) => [`/${query}\rg\r`, /lines 1-/];
const thread = (query) => [`/${query}\rgt`, /Enter (?:open|unfold)/];

/** For each file, its screens: the keys that lead there from the top of the list, and a sign of having arrived. */
const SCENES = {
  list: {
    top: ['', '1/'],
    bottom: ['G', /(\d\d)\/\1/],
    'a page down': ['\x1b[6~\x1b[6~', / \d\d\/\d\d/],
    'typing a query': ['/retry is:fai', '│ failed'],
    'a corrected typo': ['/quartelry\r', 'quartelry → quarterly'],
    'one issue': ['/issue:shop-9c1\rg', 'done'],
    'no match': ['/kind:nothing\r', 'Nothing matches'],
    marks: ['  ', '2 marked'],
  },
  details: {
    'Beads change with its cause': detail('to:closed issue:shop-a3f'),
    'Beads change in dispute': detail('is:disputed'),
    'Beads model call with a correction': detail('label:ignored-evidence'),
    'Beads tool call with a secret': detail('psql'),
    'Beads entry of another kind': detail('kind:handoff'),
    'Beads orphan label': detail('is:orphan'),
    'BearAgent run': detail('kind:run'),
    'BearAgent model call': detail('"closed issues first"'),
    'BearAgent denied tool call': detail('tool:workspace.write is:failed'),
    'AgentAuditLog exchange': detail('"tin of tea"'),
    'AgentAuditLog failure': detail('"order 5512"'),
    'Claude Code turn': detail('prompt:"retry test reliable"'),
    'Claude Code edit': detail('tool:Edit realClock'),
    'Claude Code failed command': detail('tool:Bash is:failed ReferenceError'),
    'Claude Code subagent': detail('"Search the code"'),
    'Codex turn': detail('model:model-2'),
    'Codex command': detail('tool:exec_command'),
    'Codex patch': detail('tool:apply_patch'),
    'the next match': ['/quarterly label:ignored-evidence\rn', /lines \d+-[^]*\n▸/],
    raw: ['/is:disputed\r\rv', 'raw JSON'],
  },
  threads: {
    issue: thread('issue:shop-b54'),
    'issue in dispute': thread('is:disputed'),
    'BearAgent run': thread('kind:run'),
    'Claude Code session': thread('tool:Edit realClock'),
    'Claude Code subagent': thread('tool:Task'),
    'Codex session': thread('model:model-2'),
    why: ['/to:closed issue:shop-a3f\rw', 'Inferred'],
  },
  menus: {
    help: ['?', 'Help'],
    'the end of help': ['?\x1b[F', /▸ since:2d/],
    'help, filtered': ['?next sig', /▸ > +next signal/],
    stats: ['s', 'Over time'],
    'the end of stats': ['sG', 'p99'],
    groups: ['Btool\rj', /Seen[^]*Example/],
    'groups of errors': ['Berror\r', /Seen[^]*Example/],
    'groups beside the week before': ['Bkind\rc', /beside[^]*Seen/],
    problems: ['!', 'everything else was read'],
    fields: ['f', 'Filter by'],
    values: ['fissue\rcart', 'issue: cart'],
    copy: ['y', 'Copy'],
    export: ['x', 'rows as'],
  },
  prompts: {
    label: ['lne', 'Tab needs-human'],
    reason: ['lbad\rtoo vague', 'too vague'],
    reviewer: ['a', 'Label as'],
    'export path': ['x\r', 'Export sft to'],
    'many labels': ['  2', '(y/n)'],
    refusal: ['u', 'Nothing to undo'],
  },
};

/** Grey, and the others by the number of the nearest of the 16 colours. */
const HUES = { 244: '.', 167: 1, 28: 2, 130: 3, 32: 4, 133: 5, 30: 6 };
/** The selection, a match, and added and removed lines with their changed words. */
const TINTS = { 236: '#', 221: 'm', 22: 'a', 28: 'A', 52: 'r', 124: 'R' };

/** A character for a cell's style: its tint, its colour, or else underlined or bold. */
function styleOf(cell) {
  if (cell.isInverse()) return '#';
  if (!cell.isBgDefault()) return TINTS[cell.getBgColor()] ?? '?';
  if (!cell.getChars().trim()) return ' ';
  if (!cell.isFgDefault()) return HUES[cell.getFgColor()] ?? '?';
  return cell.isUnderline() ? 'u' : cell.isBold() ? 'b' : '-';
}

/** A narrow screen has a map of its styles beside it. */
function pictureOf({ emulator, lines }) {
  if (emulator.cols > 80) return lines.map((line) => `${line.trimEnd()}\n`).join('');
  const rows = lines.map((_, row) => {
    const line = emulator.buffer.active.getLine(row);
    const styles = Array.from({ length: emulator.cols }, (_, column) => styleOf(line.getCell(column)));
    return `${`${line.translateToString()}|${styles.join('')}`.trimEnd()}\n`;
  });
  return rows.join('');
}

async function returnToList(screen) {
  while (!/\/ to search, f to filter +\d+\/\d+\s*\n[^]*q quit/.test(screen.screen)) {
    const before = screen.screen;
    await screen.press(KEYS.esc, () => screen.screen !== before);
  }
  await screen.press('g', / 1\/\d+/);
}

function read(path) {
  const parts = readFileSync(path, 'utf8').split(/^=== (.*)\n/m);
  return new Map(parts.flatMap((name, at) => (at % 2 === 1 ? [[name, parts[at + 1]]] : [])));
}

async function compare(screen, file, scenes, { columns, rows }, between = returnToList) {
  const path = join(import.meta.dirname, 'snapshots', `${file}-${columns}x${rows}.txt`);
  const stored = process.env.UPDATE_SNAPSHOTS ? undefined : read(path);
  const pictures = [];
  for (const [name, [keys, sign]] of Object.entries(scenes)) {
    if (pictures.length > 0) await between(screen);
    await screen.press(keys, sign);
    await screen.waitFor(
      () => !/searching \d|reading its|… (?:sessions|entries|flagged|disputed) /.test(screen.screen),
    );
    if (stored) {
      // The assertion says better than the wait how the screens differ.
      await screen.waitFor(() => pictureOf(screen) === stored.get(name), 5000).catch(() => {});
      assert.equal(`${name}\n${pictureOf(screen)}`, `${name}\n${stored.get(name)}`);
    }
    pictures.push(`=== ${name}\n${pictureOf(screen)}`);
  }
  if (!stored) writeFileSync(path, pictures.join(''));
}

function open(box, args, size) {
  box.write('clock.cjs', `Date.now = () => ${NOW} + Math.floor(performance.now());`);
  return box.spawn(process.execPath, ['-r', './clock.cjs', BIN, ...args], size);
}

/** Each follows from the one before. */
const SESSION_SCENES = {
  list: ['', '1/3'],
  summary: ['e', '1 file'],
  'the start': ['\r', 'on session'],
  'a failure': ['e', 'on Bash'],
  'a fold, opened': ['k\r', '- 4 calls'],
  'a subagent and a question': ['}', 'on turn 2'],
  'a match in a fold': ['/invoice.ts\r', 'invoice.ts:12'],
  'a labelled signal': ['>2', 'Saved bad'],
  'every call, and thinking': ['gzT', 'Thinking is shown'],
  'in full': ['ez', 'in full'],
  entries: ['t\t', 't thread'],
};

for (const size of SIZES) {
  test(`sessions at ${size.columns}x${size.rows}`, async (t) => {
    const box = sandbox(t);
    writeStory(box);
    box.write(
      'claude/late.jsonl',
      conversation('late', 7200).ask('Rotate the webhook secret').say('Done.').take(),
    );
    box.write(
      'claude/early.jsonl',
      conversation('early', -90_000).ask('Drop the old table').fail('psql', 'no').take(),
    );
    const screen = open(box, ['claude'], size);
    await screen.waitFor('3 sessions');
    await compare(screen, 'sessions', SESSION_SCENES, size, () => {});
  });

  for (const [file, scenes] of Object.entries(SCENES)) {
    test(`${file} at ${size.columns}x${size.rows}`, async (t) => {
      const box = sandbox(t);
      const screen = open(box, writeEverySource(box), size);
      await screen.waitFor(/\d entries[^]*\n 3 \w+/);
      await compare(screen, file, scenes, size);
    });
  }

  test(`an empty log at ${size.columns}x${size.rows}`, async (t) => {
    const screen = open(sandbox(t).project([]), [], size);
    await compare(screen, 'empty', { 'no entries': ['', 'opens the demo'] }, size);
  });
}
