import { DEFAULT_CONTEXT, EXPORT_FORMATS } from '../../export/export-formats.ts';
import { flag, readerFlags, share, wholeNumber } from '../flags.ts';
import type { Definition } from './definition.ts';

export const exportingCommands = (): Definition[] => [
  {
    usage: 'export [paths...]',
    description: 'write a dataset or a report',
    flags: [
      flag('--format <format>', 'what to write').choices(Object.keys(EXPORT_FORMATS)).makeOptionMandatory(),
      flag('-o, --output <file>', 'write to this file, whole or not at all'),
      flag(
        '--context <chars>',
        `the most characters of system prompt and earlier turns (default: ${DEFAULT_CONTEXT})`,
      ).argParser(wholeNumber),
      flag('--serial-calls', 'one tool call a message, for Llama 3 and gpt-oss'),
      flag('--provenance', 'add ids, reviewers and reasons to each example'),
      flag('--split <share>', 'put this share of the prompts in a test file').argParser(share),
      ...readerFlags(),
    ],
    examples: [
      'export --format sft -o train.jsonl',
      'export --transcripts --format trl-sft --context 16000 -o train.jsonl',
      'export --format dpo --split 0.1 -o pairs.jsonl',
      'export --format markdown -q is:labelled',
    ],
    load: () => import('../commands/export.ts'),
  },
];
