import { type Finding, findingOf } from "./finding";
import { looksRandom } from "./looks";
import { secretlintFindings } from "./secretlint";

const PROVIDER_KEY = "model provider's key";
const SERVICE_KEY = "service's key";
/** How the keys begin of the sandboxes, trackers, stores and clouds that agents are run with. */
const SERVICES = String.raw`lsv2_(?:pt|sk)_|sk-lf-|wandb_v1_|dtn_|rpa_|pcsk_|jina_|vck_|sbp_|do[opr]_v1_|dckr_pat_|hvs\.|glrt-|tskey-|sntry[su]_|whsec_|ATATT3|AGE-SECRET-KEY-|bedrock-api-key-|AQ\.Ab8`;

/** What secretlint lacks, or knows only at its full length. A key that a log cut short is still most of a key. */
const FORMATS: Record<string, RegExp> = {
  "Anthropic key": /sk-ant-[a-z]{2,8}\d\d-[\w-]{16,}/,
  "OpenRouter key": /sk-or-v\d-[\w-]{16,}/,
  "OpenAI key": /sk-(?:proj|svcacct|admin|None)-[\w-]{20,}/,
  [PROVIDER_KEY]:
    /(?:c?sk-(?:[a-z]{2,8}-)?|pplx-|r8_|fw_|tgp_v1_|nvapi-|tvly-|e2b_)(?=[\w-]{0,60}\d)[A-Za-z\d]{20}[\w-]*/,
  "Hugging Face token": /hf_[A-Za-z\d]{30,}/,
  "Google key": /AIza[\w-]{30,}|ya29\.[\w.-]{30,}|GOCSPX-[\w-]{20,}/,
  "Groq key": /gsk_[A-Za-z\d]{30,}/,
  "xAI key": /xai-[A-Za-z\d]{30,}/,
  "AWS key": /(?:AKIA|ASIA)[A-Z\d]{16}(?![\w+/])|ABSK[A-Za-z\d+/]{60,}=*/,
  "GitHub token": /gh[pousr]_[A-Za-z\d]{24,}|github_pat_\w{30,}/,
  "GitLab token": /glpat-[\w-]{20,}/,
  "PyPI token": /pypi-AgE[\w-]{40,}/,
  "Stripe key": /[sr]k_live_[A-Za-z\d]{20,}/,
  [SERVICE_KEY]: new RegExp(String.raw`(?:${SERVICES})(?=[\w-]{0,60}\d)[\w-]{20,}|dapi[\da-f]{32}`),
  "Discord webhook": /(?<=\/api\/(?:v\d{1,2}\/)?webhooks\/\d{15,22}\/)[\w-]{40,}/,
  "Telegram token": /(?<=\d{7}:)AA[\w-]{33}(?![\w-])/,
  "signed token": /eyJ[\w-]{10,500}\.eyJ[\w-]{10,}\.[\w-]{16,}/,
};

const formats = Object.entries(FORMATS);
/** `task-…` is no key. Some starts cannot be mistaken, and count even in the middle of a word. */
const START = String.raw`(?:(?<![A-Za-z\d])|(?<=%[\dA-F]{2})|(?=sk-ant-|sk-or-v|sk-proj-[\w-]{100}|github_pat_))`;
const ANY_FORMAT = new RegExp(`${START}(?:${formats.map(([, { source }]) => `(${source})`).join("|")})`, "g");
/** A short start turns up by chance in a digest, or in a model's encrypted reasoning. */
const IN_ENCODED_BYTES = /[\w-]{60}$|sha\d{1,3}[=:-][\w-]+$/;
const DOCUMENTED = /EXAMPLE|x{12}|X{12}|your[_-]/;

/** How each of the formats above begins, and each of secretlint's. */
const TOKEN_START =
  /sk-|gsk_|pplx-|r8_|fw_|tgp_|nvapi-|tvly-|e2b_|hf_|AIza|ya29|GOCSPX|xai-|A[KS]IA|ABSK|gh[pousr]_|_pat_|glpat|pypi-|k_live|eyJ|xox|xapp|shp\w\w_|npm_|lin_api|ops_ey|SG\.|\d:AA/;
const SERVICE_START = new RegExp(`${SERVICES}|dapi`);
const COLOUR_CODE = /\[[\d;]*[mK]/;

/** Whether a long word, with the few characters before it, is worth a closer look. Most are names or ids. */
export function mayBeToken(word: string): boolean {
  // A colour code may have cut the start off.
  return TOKEN_START.test(word) || SERVICE_START.test(word) || (COLOUR_CODE.test(word) && looksRandom(word));
}

/** Keys and tokens that are known by their shape. */
export function tokenFindings(text: string): Finding[] {
  const own = [...text.matchAll(ANY_FORMAT)].flatMap((match) => {
    const [kind = "key"] = formats.find((_, index) => match[index + 1]) ?? [];
    const before = text.slice(Math.max(0, match.index - 60), match.index);
    if ((kind === PROVIDER_KEY || kind === SERVICE_KEY) && IN_ENCODED_BYTES.test(before)) return [];
    // Some services' starts could begin a name in code.
    return kind === SERVICE_KEY && !looksRandom(match[0]) ? [] : findingOf(kind, match);
  });
  return [...own, ...secretlintFindings(text)].filter(({ start, end }) => {
    const token = text.slice(start, end);
    return /[\w-]{20}/.test(token) && !DOCUMENTED.test(token) && !/["\s]/.test(token);
  });
}

export const PRIVATE_KEY = "private key";

const KEY_HEADER = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
/** A line of a key, after whatever a diff, a listing, a log or a string in code puts before it. */
const KEY_LINE = /[\s\S]{0,120}?(?<secret>[A-Za-z\d/][A-Za-z\d+/]{38,}=*)/dy;
const LAST_KEY_LINE = /[^A-Za-z[]{1,40}?(?<secret>[A-Za-z\d/][A-Za-z\d+/]{3,}=*)(?=[^A-Za-z]{0,40}-----END)/dy;

/** Line by line, so that a patch keeps its shape, and a key that was cut short is found too. */
export function privateKeyFindings(text: string): Finding[] {
  const findings: Finding[] = [];
  for (const header of text.matchAll(KEY_HEADER)) {
    let position = header.index + header[0].length;
    for (const pattern of [KEY_LINE, LAST_KEY_LINE]) {
      pattern.lastIndex = position;
      for (let line = pattern.exec(text); line; line = pattern.exec(text)) {
        if (/-----(?:END|BEGIN)/.test(line[0])) break;
        findings.push(findingOf(PRIVATE_KEY, line));
        position = pattern.lastIndex;
      }
    }
  }
  return findings;
}
