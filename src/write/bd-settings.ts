import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { readIfPresent, type Context } from '../io/paths.ts';
import { messageOf } from '../model/errors.ts';
import { homeOf } from '../io/user-folders.ts';
import { asObject, asText, isObject, type JsonObject } from '../text/json.ts';

/** What bd's environment and config files say, for one workspace. */
export interface BdSettings {
  isGateOpen: boolean;
  prefersJson: boolean;
  /** Lazy, since the last resort starts git. */
  actor: () => string;
  warnings: string[];
}

const opensGate = (value: string): boolean => /^(?:1|t|true|y|yes|on)$/i.test(value.trim());

/** Go's reading of a config value, in which `yes` and `on` are false. */
function isTrue(value: unknown): boolean {
  return typeof value === 'number' ? value !== 0 : /^(?:1|t|T|true|True|TRUE)$/.test(asText(value));
}

/** Whether the environment forbids every write, wherever it would go. */
export function isSwitchedOff(env: NodeJS.ProcessEnv): boolean {
  return env.BD_AUDIT_ENABLED !== undefined && !opensGate(env.BD_AUDIT_ENABLED);
}

function configPaths(env: NodeJS.ProcessEnv, workspace: string | undefined): string[] {
  const home = homeOf(env);
  const osFolder = { darwin: join(home, 'Library', 'Application Support'), win32: env.APPDATA }[
    process.platform as string
  ];
  const user = [
    join(home, '.beads'),
    join(osFolder ?? (env.XDG_CONFIG_HOME || join(home, '.config')), 'bd'),
    join(home, '.config', 'bd'),
  ];
  const paths = [...new Set(user)].map((folder) => join(folder, 'config.yaml'));
  if (!workspace || readIfPresent(join(workspace, 'config.yaml')) === undefined) return paths;
  return [...paths, join(workspace, 'config.yaml'), join(workspace, 'config.local.yaml')];
}

const lowerKeys = (value: unknown): JsonObject =>
  Object.fromEntries(Object.entries(asObject(value)).map(([key, member]) => [key.toLowerCase(), member]));

async function readConfig(paths: readonly string[], warnings: string[]): Promise<JsonObject> {
  let config: JsonObject = {};
  for (const path of paths) {
    try {
      const text = readIfPresent(path);
      if (!text) continue;
      const { parse } = await import('yaml');
      const file = lowerKeys(parse(text, { logLevel: 'error' }));
      const audit = isObject(file.audit)
        ? { ...asObject(config.audit), ...lowerKeys(file.audit) }
        : config.audit;
      config = { ...config, ...file, audit };
    } catch (error) {
      warnings.push(`${path} was not applied: ${messageOf(error).split('\n')[0]}`);
    }
  }
  return config;
}

function gitUserName({ cwd, env }: Context): string {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  return spawnSync('git', ['config', 'user.name'], { cwd, env, encoding: 'utf8' }).stdout?.trim() ?? '';
}

export async function readBdSettings(context: Context, workspace: string | undefined): Promise<BdSettings> {
  const dotenv = workspace && readIfPresent(join(workspace, '.env'));
  const env: NodeJS.ProcessEnv = dotenv ? { ...parseEnv(dotenv), ...context.env } : context.env;
  const warnings: string[] = [];
  const config = await readConfig(configPaths(env, workspace), warnings);
  // The flat key wins over the nested one, even from an earlier file.
  const enabled = config['audit.enabled'] ?? asObject(config.audit).enabled;
  let actor: string | undefined;
  return {
    isGateOpen: env.BD_AUDIT_ENABLED === undefined ? isTrue(enabled) : opensGate(env.BD_AUDIT_ENABLED),
    prefersJson: isTrue(env.BD_JSON || config.json),
    actor: () =>
      (actor ??=
        env.BEADS_ACTOR ||
        env.BD_ACTOR ||
        asText(config.actor) ||
        gitUserName(context) ||
        env.USER ||
        'unknown'),
    warnings,
  };
}
