import type { Option } from 'commander';
import { bdFlags, flag, labelFlags, queryFlags, sourceFlags, writerFlags } from '../flags.ts';
import type { Definition } from './definition.ts';

const reviewFlags = (): Option[] => [...queryFlags(), ...sourceFlags(), ...writerFlags()];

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
      flag('--note <text>', 'write a note, with no verdict or tag').conflicts([
        'label',
        'reason',
        'correction',
        'ruling',
        'remove',
      ]),
      flag('--ruling', 'settle a dispute: this verdict stands over the others'),
      flag('--remove', 'take this label of yours off').conflicts(['reason', 'correction']),
      ...labelFlags(),
    ],
    examples: [
      "label int-3f9a --label bad --reason 'skipped the test'",
      'list -q is:unexplained --json | auditlens label - --label no-reason',
      "label int-3f9a --note 'closed before CI had finished'",
      "label int-3f9a --label good --ruling --reason 'the test was flaky'",
      'label int-3f9a --label no-reason --remove',
    ],
    load: () => import('../commands/label.ts'),
  },
  {
    usage: 'notes [paths...]',
    description: 'print your notes and reasons, with their entries',
    flags: [flag('--all', "everyone's"), ...reviewFlags()],
    examples: [
      'notes',
      'notes --all -q is:disputed',
      'notes -q timeout --json | auditlens label - --label slow',
    ],
    load: () => import('../commands/notes.ts'),
  },
  {
    usage: 'tags [paths...]',
    description: "count the tags; 'tags rename OLD NEW' renames or merges your own",
    flags: reviewFlags(),
    examples: ['tags', 'tags -q since:1w --json', 'tags rename flakey flaky'],
    load: () => import('../commands/tags.ts'),
  },
];
