import { type Finder, type Finding, matchAt, startOfWord } from './finder.ts';
import { shareOfWords } from './looks.ts';

const ALNUM = /[A-Za-z0-9]*/y;
const UPPER = /[A-Z0-9]*(?![a-z])|/y;
const HEX = /[0-9a-fA-F]*/y;
const DASHED = /[\w-]*/y;
const DOTTED = /[\w.-]*[\w-]=?=?|/y;
const BASE64 = /[\w+/-]*=?=?/y;
const PADDED = /[\w+/=-]*/y;

type Format = [kind: string, prefixes: string, alphabet: RegExp, shortest: number, longest?: number];

// The prefixes and lengths that gitleaks knows agree with its rules; a shortest length leaves some room.
// prettier-ignore
const FORMATS: readonly Format[] = [
  ['1password-token', 'ops_eyJ', BASE64, 40],
  ['1password-key', 'A3-', /(?:[A-Z\d]{5,11}-){4,5}[A-Z\d]{5}|/y, 36],
  ['adobe-secret', 'p8e-', DASHED, 32],
  ['age-key', 'AGE-SECRET-KEY-1', ALNUM, 50],
  ['alibaba-key', 'LTAI', ALNUM, 16, 24],
  ['anthropic-key', 'sk-ant-', DASHED, 20],
  ['artifactory-token', 'AKCp cmVmdGtu', ALNUM, 50],
  ['atlassian-token', 'ATATT3 ATCTT3 ATBB', PADDED, 28],
  ['aws-key', 'AKIA ASIA ABIA ACCA', UPPER, 16, 16],
  ['aws-key', 'ABSK bedrock-api-key-', BASE64, 80],
  ['brevo-key', 'xkeysib- xsmtpsib-', DASHED, 60],
  ['buildkite-token', 'bkua_ bkct_', DOTTED, 36],
  ['cerebras-key', 'csk-', ALNUM, 40],
  ['circleci-token', 'CCIPAT_ CCIPRJ_', DASHED, 40],
  ['clojars-token', 'CLOJARS_', ALNUM, 60],
  ['databricks-token', 'dapi', HEX, 32],
  ['digitalocean-token', 'dop_v1_ doo_v1_ dor_v1_', ALNUM, 40],
  ['docker-token', 'dckr_pat_ dckr_oat_', DASHED, 20],
  ['doppler-token', 'dp.pt. dp.st. dp.ct. dp.sa.', DOTTED, 36],
  ['duffel-token', 'duffel_test_ duffel_live_', DASHED, 40],
  ['dynatrace-token', 'dt0c01.', DOTTED, 60],
  ['easypost-key', 'EZAK EZTK', ALNUM, 54],
  ['facebook-token', 'EAAB EAAC EAAG EAAM', ALNUM, 90, 400],
  ['figma-token', 'figd_', DASHED, 30],
  ['firecrawl-key', 'fc-', HEX, 32, 32],
  ['fireworks-key', 'fw_', ALNUM, 22],
  ['flutterwave-key', 'FLWSECK- FLWSECK_TEST-', DASHED, 12],
  ['fly-token', 'fo1_ fm1a_ fm1r_ fm2_', BASE64, 40],
  ['frameio-token', 'fio-u-', DASHED, 60],
  ['github-token', 'ghp_ gho_ ghu_ ghs_ ghr_', ALNUM, 30],
  ['github-token', 'github_pat_', DASHED, 30],
  ['gitlab-token', 'glpat- gldt- glrt- glptt- glcbt- glft- glffct- glimt- gloas- glsoat- glagent- GR1348941', DOTTED, 20],
  ['google-key', 'AIza', DASHED, 35],
  ['google-token', 'ya29. GOCSPX-', DOTTED, 20],
  ['google-token', '1//0', DASHED, 40],
  ['grafana-token', 'glsa_ glc_ eyJrIjoi', BASE64, 32],
  ['groq-key', 'gsk_', ALNUM, 40],
  ['heroku-key', 'HRKU-', DASHED, 36],
  ['hubspot-token', 'pat-na1- pat-eu1-', DASHED, 36],
  ['hugging-face-token', 'hf_ api_org_', ALNUM, 30],
  ['infracost-key', 'ico-', ALNUM, 32, 32],
  ['jina-key', 'jina_', DASHED, 50],
  ['langfuse-key', 'sk-lf-', DASHED, 32],
  ['langsmith-key', 'lsv2_pt_ lsv2_sk_', DASHED, 32],
  ['linear-key', 'lin_api_ lin_oauth_', ALNUM, 32],
  ['mailgun-key', 'key-', HEX, 32, 32],
  ['mapbox-token', 'sk.eyJ', DOTTED, 40],
  ['neon-key', 'napi_', ALNUM, 48],
  ['netlify-token', 'nfp_', ALNUM, 32],
  ['new-relic-key', 'NRAK- NRII- NRAA-', DASHED, 24],
  ['notion-token', 'ntn_ secret_', ALNUM, 40],
  ['npm-token', 'npm_', ALNUM, 36],
  ['nuget-key', 'oy2', ALNUM, 43, 43],
  ['nvidia-key', 'nvapi-', DASHED, 32],
  ['openai-key', 'sk-', ALNUM, 20],
  ['openai-key', 'sk-proj- sk-svcacct- sk-admin- sk-None- sk-or-v1-', DASHED, 32],
  ['openshift-token', 'sha256~', DASHED, 43],
  ['perplexity-key', 'pplx-', ALNUM, 40],
  ['pinecone-key', 'pcsk_', DASHED, 40],
  ['planetscale-token', 'pscale_tkn_ pscale_pw_ pscale_oauth_', DOTTED, 32],
  ['posthog-key', 'phx_', ALNUM, 40],
  ['postman-key', 'PMAK-', DASHED, 50],
  ['prefect-key', 'pnu_ pnb_', ALNUM, 36],
  ['pulumi-token', 'pul-', HEX, 40],
  ['pypi-token', 'pypi-', DASHED, 48],
  ['readme-key', 'rdme_', ALNUM, 60],
  ['render-key', 'rnd_', ALNUM, 26],
  ['replicate-token', 'r8_', ALNUM, 30],
  ['rubygems-key', 'rubygems_', ALNUM, 48],
  ['sendgrid-key', 'SG.', DOTTED, 50],
  ['sentry-token', 'sntrys_ sntryu_', PADDED, 40],
  ['shippo-token', 'shippo_live_ shippo_test_', HEX, 40],
  ['shopify-token', 'shpat_ shpca_ shppa_ shpss_', ALNUM, 32],
  ['slack-token', 'xoxa- xoxb- xoxc- xoxe- xoxo- xoxp- xoxr- xoxs- xapp-', /\d[\w-]*|/y, 10],
  ['sonar-token', 'sqa_ sqp_ squ_', HEX, 40],
  ['sourcegraph-token', 'sgp_', DASHED, 40],
  ['square-token', 'sq0atp- sq0csp-', DASHED, 22],
  ['square-token', 'EAAA', DASHED, 60, 60],
  ['stripe-key', 'sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_', ALNUM, 16],
  ['supabase-key', 'sbp_ sb_secret_', DASHED, 28],
  ['tailscale-key', 'tskey-', DASHED, 24],
  ['tavily-key', 'tvly-', DASHED, 28],
  ['together-key', 'tgp_v1_', DASHED, 36],
  ['twilio-key', 'SK', HEX, 32, 32],
  ['vault-token', 'hvs. hvb. hvr.', DASHED, 24],
  ['vercel-token', 'vcp_ vck_ vercel_blob_rw_', DASHED, 36],
  ['webhook-secret', 'whsec_', BASE64, 24],
  ['xai-key', 'xai-', ALNUM, 40],
  ['api-key', 'sk_', ALNUM, 32],
];

/** `ghp_xxxx…`, the key in AWS's manuals, and names that only begin as a key does. */
const isStandIn = (body: string): boolean =>
  /[xX]{8}|0{16}|EXAMPLE/.test(body.slice(0, 64)) || shareOfWords(body) >= (/[-_.]/.test(body) ? 0.7 : 0.9);

/** An encoded image holds every short prefix sooner or later. */
const isInBase64 = (text: string, start: number, end: number): boolean =>
  /^[A-Za-z\d+/]{47}[+/]$/.test(text.slice(Math.max(0, start - 48), start)) &&
  /^[A-Za-z\d+/]{64}/.test(text.slice(start, end + 64));

function finderOf([kind, prefixes, alphabet, shortest, longest = Infinity]: Format): Finder {
  const clues = prefixes.split(' ');
  const hint = new RegExp(String.raw`${startOfWord(clues)}(?=[\w.+/-]{10})`, 'g');
  function* find(text: string): Iterable<Finding> {
    for (let from = 0, prefix; (prefix = matchAt(hint, text, from));) {
      const start = prefix.index;
      const bodyStart = start + prefix[0].length;
      const body = matchAt(alphabet, text, bodyStart)![0];
      const end = bodyStart + body.length;
      const isKey =
        body.length >= shortest &&
        body.length <= longest &&
        !isStandIn(body) &&
        !isInBase64(text, start, end);
      if (isKey) yield { start, end, kind, certainty: 'sure' };
      // A long run is not read again for each prefix in it.
      from = isKey || body.length > 256 ? end : bodyStart;
    }
  }
  return { clues, hint, find };
}

/** Keys that say who issued them. */
export const PROVIDER_KEYS: readonly Finder[] = FORMATS.map(finderOf);
