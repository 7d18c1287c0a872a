import { explain } from '../../src/analysis/why/explain.ts';
import { whyOf } from '../../src/library/tracing.ts';
import { repository } from './repository.ts';
import { sandbox } from './sandbox.ts';
import { claudeSession } from './transcripts.ts';

export const SYNC = `export async function syncOrders(client, since) {
  const orders = await client.list({ updatedAfter: since, limit: 100 });
  for (const order of orders) {
    await store.upsert('orders', order.id, order);
  }

  return orders.length;
}
`;

export const RETRY = `export function retryDelay(attempt) {
  const ceiling = Math.min(30_000, 250 * 2 ** attempt);
  return Math.round(ceiling * (0.5 + Math.random() / 2));
}
`;

/** A repository, with invented sessions that were recorded in another checkout of it. */
export function authoring(t) {
  const box = sandbox(t);
  const commit = repository(box);
  box.write('../sessions/none.jsonl', [claudeSession({ sessionId: 'idle' }).user(0, 'hello')]);
  const ask = async (target, options) =>
    whyOf(await explain(await box.store(['../sessions'], options), target));
  return {
    box,
    commit,
    ask,
    who: async (target) => (await ask(target)).causes.map(({ run_id }) => run_id),
    /** Each call is a tool, its input, and perhaps its output and how it ended. A path is from the session's folder. */
    session(
      sessionId,
      second,
      calls,
      { cwd = '/elsewhere/shop', prompt = `Do the work of ${sessionId}`, ...more } = {},
    ) {
      const { user, say, use, result } = claudeSession({ sessionId, cwd, ...more });
      const records = calls.flatMap(([tool, input, output = 'ok', ending], at) => {
        const [id, time] = [`${sessionId}${more.agentId}-${at}`, second + 1 + at * 3];
        const given = input.file_path ? { ...input, file_path: `${cwd}/${input.file_path}` } : input;
        return [
          say(time, `Step ${at + 1} of ${sessionId}.`),
          use(time + 1, id, tool, given),
          result(time + 2, id, output, ending),
        ];
      });
      return box.write(`../sessions/${sessionId}${more.agentId ?? ''}.jsonl`, [
        user(second, prompt),
        ...records,
      ]);
    },
  };
}

export const write = (file_path, content, ...rest) => ['Write', { file_path, content }, ...rest];
export const edit = (file_path, old_string, new_string, ...rest) => [
  'Edit',
  { file_path, old_string, new_string },
  ...rest,
];
export const read = (file_path, text) => ['Read', { file_path }, text.replace(/^/gm, '    7\t')];
export const bash = (command, ...rest) => ['Bash', { command }, ...rest];
