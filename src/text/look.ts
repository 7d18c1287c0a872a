export type Theme = 'dark' | 'light';

/** What a terminal can show. */
export interface Look {
  /** `attributes` keeps bold and reverse video, which `NO_COLOR` allows. */
  style: 'colour' | 'attributes' | 'none';
  ascii: boolean;
  /** Undefined for a terminal with only its own 16 colours. */
  depth?: '256' | 'true';
  /** Undefined until the terminal or the user has said. */
  theme?: Theme;
}

/** Such a terminal prints escape sequences in place of obeying them. */
export const isDumb = (env: NodeJS.ProcessEnv): boolean => env.TERM === 'dumb';

function depthOf({ COLORTERM = '', TERM = '', WT_SESSION }: NodeJS.ProcessEnv): Look['depth'] {
  if (/^(?:truecolor|24bit)$/.test(COLORTERM) || TERM.endsWith('-direct') || WT_SESSION) return 'true';
  return /256|kitty|alacritty|ghostty|wezterm|foot/.test(TERM) ? '256' : undefined;
}

function chosenTheme({ AUDITLENS_THEME = '' }: NodeJS.ProcessEnv): Theme | undefined {
  return (['dark', 'light'] as const).find((theme) => theme === AUDITLENS_THEME.toLowerCase());
}

/** `COLORFGBG` ends with the number of the background among the 16 colours. */
function announcedTheme({ COLORFGBG = '' }: NodeJS.ProcessEnv): Theme | undefined {
  const background = /;(\d|1[0-5])$/.exec(COLORFGBG)?.[1];
  if (background === undefined) return undefined;
  return Number(background) === 7 || Number(background) > 8 ? 'light' : 'dark';
}

export function lookOf(env: NodeJS.ProcessEnv, isTerminal: boolean | undefined): Look {
  if (!isTerminal) return { style: 'none', ascii: false };
  const locale = env.LC_ALL || env.LC_CTYPE || env.LANG;
  return {
    style: isDumb(env) ? 'none' : env.NO_COLOR ? 'attributes' : 'colour',
    ascii: Boolean(locale) && !/utf-?8/i.test(locale!),
    depth: depthOf(env),
    theme: chosenTheme(env) ?? announcedTheme(env),
  };
}

/** What asks a terminal for its background, or nothing where the answer would change nothing. */
export function backgroundQuery(env: NodeJS.ProcessEnv): string {
  const { style, depth } = lookOf(env, true);
  return style === 'colour' && depth && !chosenTheme(env) ? '\x1b]11;?\x1b\\' : '';
}

/** The theme that suits the colour in a terminal's answer, such as `rgb:1e1e/1e1e/2e2e`. */
export function themeOfBackground(answer: string): Theme | undefined {
  const channels = /rgba?:([\da-f]{1,4})\/([\da-f]{1,4})\/([\da-f]{1,4})/i.exec(answer)?.slice(1);
  if (!channels) return undefined;
  const [red, green, blue] = channels.map((hex) => parseInt(hex, 16) / (16 ** hex.length - 1));
  return 0.299 * red! + 0.587 * green! + 0.114 * blue! < 0.5 ? 'dark' : 'light';
}
