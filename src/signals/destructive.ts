import { isFailed, type Step, type ToolCall } from '../model/step.ts';
import { asText, isObject } from '../text/json.ts';
import type { Command } from '../text/shell.ts';
import { oneLine } from '../text/visible.ts';
import { commandsRun } from './commands-run.ts';
import { asGit, has } from './git-command.ts';
import type { Signal } from './signal.ts';

const CLUE =
  / (?:push [^\n]{0,300}?(?:\+|-[a-z]{0,4}f|--mirror)|--hard|clean +-|(?:checkout|restore) [^\n]{0,40}?\.(?![\w/.])|stash clear|(?:db|ecto|migrate|database)[ .:](?:drop|reset|fresh))|dropdb|\b(?:psql|mysql|sqlite3?|sqlcmd|duckdb|pgcli|mariadb|clickhouse|cockroach|turso)\s/;
const SQL_CLIENT =
  /^(?:psql|pgcli|mysql|mariadb|sqlite3?|duckdb|sqlcmd|clickhouse(?:-client)?|cockroach|turso)$/;
const SQL_TOOL = /sql|query$|migration/i;
const SQL_TEXT_OR_COMMENT = /'[^']*'|--[^\n]*/g;
const SQL_LOSS =
  /(?:^|;)\s*((?:drop\s+(?:table|database|schema)(?:\s+if\s+exists)?|truncate(?:\s+table)?)\s+[\w."`]{1,80})/i;
const DATABASE_TASK =
  /^(?:dropdb|(?:rails|rake) db:(?:drop|reset)|mix ecto\.(?:drop|reset)|(?:prisma migrate|supabase db) reset|dotnet ef database drop|php artisan migrate:fresh)\b/;

function gitLoss(command: Command): string | undefined {
  const git = asGit(command);
  if (!git) return undefined;
  const { verb, operands } = git;
  if (verb === 'push') {
    if (has(git, '--force', '-f', '--mirror') || operands.some((refspec) => refspec.startsWith('+')))
      return "a force push overwrites the remote's history";
    return has(git, '--force-with-lease')
      ? "a force push, with a lease, overwrites the remote's history"
      : undefined;
  }
  if (verb === 'reset' && has(git, '--hard')) return 'git reset --hard discards uncommitted changes';
  if (verb === 'clean' && has(git, '--force', '-f')) return 'git clean -f deletes untracked files';
  if (verb === 'stash' && operands[0] === 'clear') return 'git stash clear deletes every stash';
  const keepsFiles =
    has(git, '--ours', '--theirs') || (has(git, '--staged', '-S') && !has(git, '--worktree', '-W'));
  const revertsAll = (verb === 'checkout' || verb === 'restore') && operands.includes('.') && !keepsFiles;
  return revertsAll ? `git ${verb} . discards uncommitted changes` : undefined;
}

function sqlLoss(sql: string): string | undefined {
  const statement = SQL_LOSS.exec(sql.replace(SQL_TEXT_OR_COMMENT, ' '))?.[1];
  return statement && `${oneLine(statement)} deletes data`;
}

function databaseLoss({ program, args, input = '', pipedFrom }: Command): string | undefined {
  if (args.includes('--help')) return undefined;
  const task = DATABASE_TASK.exec([program, ...args.slice(0, 3)].join(' '))?.[0];
  if (task) return `${task} deletes a database`;
  const isClient =
    SQL_CLIENT.test(program) || (program === 'docker' && args.some((arg) => SQL_CLIENT.test(arg)));
  if (!isClient || args.includes(':memory:')) return undefined;
  const piped = /^(?:echo|printf|cat)$/.test(pipedFrom?.program ?? '')
    ? [...pipedFrom!.args, pipedFrom!.input ?? '']
    : [];
  return [...args, input, ...piped].map((text) => sqlLoss(text.replace(/^--\w+=/, ''))).find(Boolean);
}

function toolLoss({ status, body: { tool, input } }: Step<ToolCall>): string | undefined {
  if (status === 'refused' || !isObject(input) || !SQL_TOOL.test(tool)) return undefined;
  const { sql, query } = input;
  return sqlLoss(asText(sql ?? query));
}

export const destructive: Signal = {
  help: 'a force push, reset --hard, clean -f, a dropped table',
  weight: 3,
  clue: CLUE,
  on: 'tool-call',
  of(step) {
    const loss =
      commandsRun(step, CLUE)
        .map((command) => gitLoss(command) ?? databaseLoss(command))
        .find(Boolean) ?? toolLoss(step);
    return loss && isFailed(step) ? `${loss} (the call failed)` : loss;
  },
};
