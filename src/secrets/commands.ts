import { type Finder, type Finding, matchAt, startOfWord } from './finder.ts';
import { judge } from './judge.ts';
import { SHELL_WORD, trimmed, valueAt } from './value.ts';

const WORD = String.raw`[^\s-]\S{0,200}`;
const FLAGS = String.raw`(?: -\w{1,8}(?: \d\d?)?){0,4}`;
const USER = String.raw`['"]?[^\s:%]{0,100}`;

type Command = [programs: string, lead: string];

/** Programs, and what stands right before the password among their arguments. Flags that say `password` need no row. */
const COMMANDS: readonly Command[] = [
  ['mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlsh mariadb mariadb-dump 7z 7za unrar', ' -p(?! )'],
  ['mysqladmin', ' password '],
  [
    'login mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh cypher-shell twine rabbitmqadmin',
    ' -p(?:[ =]|(?=[^a-z ]|[a-z]+[^a-z ]))',
  ],
  ['sshpass', '^ -p ?'],
  ['sqlcmd bcp osql isql zip unzip mosquitto_pub mosquitto_sub ipmitool', ' -P ?'],
  ['redis-cli valkey-cli', ' (?:-a|--pass|AUTH|auth) '],
  [
    'ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldappasswd add-generic-password add-internet-password',
    ' -w ?',
  ],
  [
    'htpasswd',
    String.raw`^(?=.{0,24} -\w{0,6}b|\s-\w{0,6}b)${FLAGS}(?: ${WORD}){1,2} (?=[^\s>-]\S{0,200}\s?(?:$|>))`,
  ],
  [
    'openssl',
    String.raw` (?:-pass(?:in|out|word)? ['"]?pass:|-[kK] |-hmac )|^ passwd(?: -salt \S{1,32}| -\w{1,8}){0,3} (?!-)`,
  ],
  ['curl', String.raw` (?:-[a-zA-Z]{0,4}?[uU] ?|--(?:proxy-)?user[ =])${USER}:`],
  ['smbclient rpcclient', ` -U ?${USER}%`],
  ['lftp', String.raw` -u [^\s,]{1,100},`],
  ['sqlplus expdp impdp', String.raw`^${FLAGS} \w{1,64}/(?=[^\s@]{1,100}(?:@|\s|$))`],
  ['rabbitmqctl', ` (?:add_user|change_password) ${WORD} `],
  ['net', String.raw`^ user ${WORD} (?![/*])`],
  ['keyvault', String.raw`(?<=^ secret set .{0,200})--value `],
  ['nmcli', ' (?:password|wifi-sec.psk) '],
  ['ssh-keygen', ' -[NP] '],
  ['ngrok', ' (?:add-)?authtoken '],
  ['vault wandb', String.raw`^ login (?![-\w]{0,20}=|-)`],
  ['cargo', '^ login (?!-)'],
  ['ConvertTo-SecureString', '^ (?:-String )?(?!-)'],
  ['secret', String.raw`^ set \w{1,64} (?:-b|--body)[ =]`],
];

const PROGRAMS = new Set(COMMANDS.flatMap(([programs]) => programs.split(' ')));

export const isProgram = (word: string): boolean => PROGRAMS.has(word.slice(word.lastIndexOf('/') + 1));

const COMMAND_END = /\n(?<!\\\n)|\\n| && | \|\|? |; |` |$/g;

function* argumentsAfter(lead: RegExp, line: string, offset: number): Iterable<Finding> {
  for (let from = 0, found; (found = matchAt(lead, line, from));) {
    const value = trimmed(valueAt(line, found.index + found[0].length, SHELL_WORD));
    from = Math.max(value.end, found.index + 1);
    // Oracle's programs take `user/password@database`.
    const text = found[0].endsWith('/') ? value.text.split('@', 1)[0]! : value.text;
    const certainty = text.startsWith('-') ? undefined : judge('password', text, 'setting');
    const start = offset + value.start;
    if (certainty) yield { start, end: start + text.length, kind: 'password', certainty };
  }
}

function finderOf([names, source]: Command): Finder {
  const programs = names.split(' ');
  const lead = new RegExp(source, 'g');
  // In a list of arguments a quote follows the program.
  const hint = new RegExp(`${startOfWord(programs, '[-._]|/(?<!bin/)')}(?=[ "])`, 'g');
  function* find(text: string): Iterable<Finding> {
    const mentions = Array.from(text.matchAll(hint), (mention) => mention.index + mention[0].length);
    let end = -1;
    for (const [at, start] of mentions.entries()) {
      const isFirst = start > end;
      if (isFirst) end = matchAt(COMMAND_END, text, start)!.index;
      // A command is read from the program's first mention and its last, however often it is named in between.
      if (isFirst || (mentions[at + 1] ?? Infinity) > end)
        yield* argumentsAfter(lead, text.slice(start, end), start);
    }
  }
  return { clues: programs.flatMap((program) => [`${program} `, `${program}"`]), hint, find };
}

/** Passwords that are given to a program as arguments. */
export const ARGUMENTS: readonly Finder[] = COMMANDS.map(finderOf);
