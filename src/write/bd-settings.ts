import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { readIfPresent, type Context } from '../io/paths.ts';
import { messageOf } from '../model/errors.ts';
import { homeOf, xdgFolder } from '../io/user-folders.ts';
import { asObject, asText, type JsonObject } from '../text/json.ts';

/** What bd's environment and config files say, for one workspace. */
export interface BdSettings {
  isGateOpen: boolean;
  /** What decided that, in words. */
  gateSetting: string;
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

export const variableSetting = (env: NodeJS.ProcessEnv, where: string): string =>
  `BD_AUDIT_ENABLED is ${JSON.stringify(env.BD_AUDIT_ENABLED)} in ${where}`;

function configPaths(env: NodeJS.ProcessEnv, workspace: string | undefined): string[] {
  const home = homeOf(env);
  const osFolder = { darwin: join(home, 'Library', 'Application Support'), win32: env.APPDATA }[
    process.platform as string
  ];
  const user = [
    join(home, '.beads'),
    join(osFolder ?? xdgFolder(env.XDG_CONFIG_HOME, join(home, '.config')), 'bd'),
    join(home, '.config', 'bd'),
  ];
  const paths = [...new Set(user)].map((folder) => join(folder, 'config.yaml'));
  if (!workspace || readIfPresent(join(workspace, 'config.yaml')) === undefined) return paths;
  return [...paths, join(workspace, 'config.yaml'), join(workspace, 'config.local.yaml')];
}

const lowerKeys = (value: unknown): JsonObject =>
  Object.fromEntries(Object.entries(asObject(value)).map(([key, member]) => [key.toLowerCase(), member]));

interface Config {
  values: JsonObject;
  /** The file that each value came from. */
  sources: Record<string, string>;
}

const NESTED_GATE = 'audit: enabled';

async function readConfig(paths: readonly string[], warnings: string[]): Promise<Config> {
  const config: Config = { values: {}, sources: {} };
  for (const path of paths) {
    try {
      const text = readIfPresent(path);
      if (!text) continue;
      const { parse } = await import('yaml');
      const file = lowerKeys(parse(text, { logLevel: 'error' }));
      const audit = lowerKeys(file.audit);
      if ('enabled' in audit) file[NESTED_GATE] = audit.enabled;
      config.values = { ...config.values, ...file };
      for (const key in file) config.sources[key] = path;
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
  const { values: config, sources } = await readConfig(configPaths(env, workspace), warnings);
  // The flat key wins over the nested one, even from an earlier file.
  const gateKey = (config['audit.enabled'] ?? null) === null ? NESTED_GATE : 'audit.enabled';
  const enabled = config[gateKey];
  const inConfig = sources[gateKey]
    ? `audit.enabled is ${JSON.stringify(enabled)} in ${sources[gateKey]}, where bd takes only true or 1 for on`
    : 'neither is set';
  const variableSource =
    context.env.BD_AUDIT_ENABLED === undefined ? join(workspace ?? '', '.env') : 'the environment';
  let actor: string | undefined;
  return {
    isGateOpen: env.BD_AUDIT_ENABLED === undefined ? isTrue(enabled) : opensGate(env.BD_AUDIT_ENABLED),
    gateSetting: env.BD_AUDIT_ENABLED === undefined ? inConfig : variableSetting(env, variableSource),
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
