import type { Finder, Finding } from './finder.ts';
import { judge } from './judge.ts';
import { meaningOf } from './names.ts';

const IS_SECRET = /^kind: Secret\r?$/m;
const DATA = /^(data|stringData):\r?\n(?: [^\n]{0,16000}(?:\n|$)){1,200}/gm;
const MEMBER = /^( {1,8}([\w.-]{1,100}): ["']?)([^\s"']{4,16000})/gm;

function* find(text: string): Iterable<Finding> {
  let offset = 0;
  for (const manifest of text.split('\n---')) {
    for (const data of IS_SECRET.test(manifest) ? manifest.matchAll(DATA) : [])
      for (const member of data[0].matchAll(MEMBER)) {
        const [, lead = '', name = '', value = ''] = member;
        const start = offset + data.index + member.index + lead.length;
        const isEncoded = data[1] === 'data' && /^[A-Za-z\d+/]{6,}=?=?$/.test(value);
        const certainty = isEncoded ? 'sure' : judge(meaningOf(name) ?? 'token', value, 'setting');
        if (certainty) yield { start, end: start + value.length, kind: 'secret', certainty };
      }
    offset += manifest.length + '\n---'.length;
  }
}

/** What a Kubernetes Secret holds, under whatever name. */
export const MANIFESTS: Finder = { clues: ['kind: Secret'], find };
