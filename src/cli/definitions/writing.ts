import { bdFlags, flag, labelFlags } from '../flags.ts';
import type { Definition } from './definition.ts';

export const writingCommands = (): Definition[] => [
  {
    usage: 'record',
    description: "append an entry, as 'bd audit record' does",
    flags: [
      flag('--kind <kind>', 'such as llm_call or tool_call'),
      flag('--model <name>', 'the model'),
      flag('--prompt <text>', 'the prompt'),
      flag('--response <text>', 'the response'),
      flag('--issue-id <id>', 'the issue'),
      flag('--tool-name <name>', 'the tool'),
      flag('--exit-code <n>', "the tool's exit code"),
      flag('--error <text>', 'the error'),
      flag('--stdin', 'read JSON entries from stdin; field flags apply to each'),
      ...bdFlags(),
    ],
    examples: ['record --kind tool_call --tool-name make --exit-code 2', 'record --stdin < entries.jsonl'],
    load: () => import('../commands/record.ts'),
  },
  {
    usage: 'label [id]',
    description: "label an entry, as 'bd audit label' does; - takes ids on stdin",
    flags: [
      flag('--label <text>', 'good, bad or a tag'),
      flag('--reason <text>', 'why'),
      flag('--correction <text>', 'a better answer, on a bad label'),
      ...labelFlags(),
    ],
    examples: [
      "label int-3f9a --label bad --reason 'skipped the test'",
      'list -q is:unexplained --json | auditlens label - --label no-reason',
    ],
    load: () => import('../commands/label.ts'),
  },
];
