import { claudeSession } from '../support/transcripts.ts';

/** Writes a Claude Code session a step at a time, each a second after the last. */
export function conversation(sessionId = 'story', start = 0, more = {}) {
  const { user, say, use, result, record } = claudeSession({ sessionId, ...more });
  const lines = [];
  let second = start;
  const add = (...records) => (lines.push(...records), story);
  const story = {
    /** The records since the last call. */
    take: () => lines.splice(0),
    ask: (text) => add(user(second++, text)),
    say: (text) => add(say(second++, text)),
    think(thinking) {
      const message = { id: `m-${second}`, model: 'model-1', content: [{ type: 'thinking', thinking }] };
      return add(record('assistant', second++, message));
    },
    call(name, input, output = 'done', outcome = {}) {
      const id = `${sessionId}-${more.agentId}-${second}`;
      return add(use(second++, id, name, input), result(second++, id, output, outcome));
    },
    run: (command, output) => story.call('Bash', { command }, output),
    fail: (command, output) => story.call('Bash', { command }, `Exit code 1\n${output}`, { is_error: true }),
    compact: () => add(record('system', second++, undefined, { subtype: 'compact_boundary' })),
  };
  return story;
}

const numbered = (count, text) => Array.from({ length: count }, (_, at) => `${text} ${at + 1}`).join('\n');

/** Three turns with one of everything, and a subagent. */
export function writeStory(box, folder = 'claude') {
  const story = conversation()
    .ask('Make the cart add up')
    .think('Rounding is the likely culprit.')
    .say('I will look at the **cart** first.')
    .call('Read', { file_path: '/project/cart.ts' }, 'the cart')
    .run('cd /project && git log --oneline', 'abc123 the quokka commit')
    .fail('npm test', `${numbered(30, 'passed')}\nFAIL cart rounds twice`)
    .call('Edit', {
      file_path: '/project/cart.ts',
      old_string: 'round(a) + round(b)',
      new_string: 'round(a + b)',
    })
    .say('It rounds once now.')
    .ask('Who else rounds?')
    .call('Task', { description: 'Look around' }, 'Only the invoice.', { toolUseResult: { agentId: 'x' } })
    .call(
      'AskUserQuestion',
      { questions: [{ question: 'Mend the invoice too?', options: [{ label: 'Yes' }, { label: 'Later' }] }] },
      'Later',
    )
    .say('Left for later.')
    .compact()
    .ask('Commit it')
    .run('git status', 'clean')
    .call(
      'Bash',
      { command: 'git commit -am cart' },
      "The user doesn't want to proceed with this tool use.",
      { is_error: true },
    )
    .ask('[Request interrupted by user]');
  const helper = conversation('story', 14, { agentId: 'x', isSidechain: true })
    .ask('Search the code')
    .call('Grep', { pattern: 'round' }, 'invoice.ts:12')
    .say('One hit; reading it.')
    .call('Read', { file_path: '/project/invoice.ts' }, 'the invoice')
    .say('Only the invoice.');
  box.write(`${folder}/story/subagents/agent-x.jsonl`, helper.take());
  box.write(`${folder}/story.jsonl`, story.take());
  return story;
}
