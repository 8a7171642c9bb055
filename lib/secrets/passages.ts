import { PASSWORD_FLAGS } from "./named";
import { mayBeNamed } from "./nearby";
import { mayBeToken } from "./tokens";

// The rules read a few megabytes a second. These quick passes pick out the passages that are worth their time.

export interface Passage {
  start: number;
  end: number;
}

const BEFORE = 120;
const AFTER = 320;
const LONG_WORD = 20;

const SECRET_WORD = String.raw`[\w-]key|token|secret|pass(?:w(?:or)?d|phrase)?|_pwd|_pat|_auth|credentials?|cookie`;
/** What follows a name: a sign and a value, a colour code or an escape, or a member called `value`. */
const AFTER_A_NAME = [
  String.raw`[\\"'\] ]{0,20}[=:][\\"'=> ]{0,24}(?:[^\s"']{8}|str =|b\\*["'])`,
  String.raw`\x1b|\\+(?:u00|x1b|033)`,
  String.raw`[\\"',\sn]{1,50}value[\\"']*:`,
  String.raw` (?<=--[\w-]{3,40} )`,
].join("|");
const NAME = new RegExp(String.raw`(?:${SECRET_WORD})[\w-]{0,40}(?:${AFTER_A_NAME})|bearer |authorization`, "gi");
const PRIVATE_KEY = "PRIVATE KEY";
const LONGEST_PRIVATE_KEY = 16_000;
/** Some start in the middle of a word, at a rarer character, which makes a search quicker. */
const OTHER_CUES = [PRIVATE_KEY, "ks.slack.com", "-u ", "-user ", "bhooks", ...Object.keys(PASSWORD_FLAGS)];

const IN_A_WORD = Uint8Array.from({ length: 256 }, (_, code) => Number(/[\w-]/.test(String.fromCharCode(code))));

/** Looks at every twentieth character, and around it, which is several times quicker than a pattern. */
function possibleTokens(text: string): Passage[] {
  const words: Passage[] = [];
  let start = 0;
  while (start + LONG_WORD <= text.length) {
    let gap = start + LONG_WORD - 1;
    while (gap >= start && IN_A_WORD[text.charCodeAt(gap) & 255] === 1) gap--;
    if (gap < start) {
      gap = start + LONG_WORD;
      while (gap < text.length && IN_A_WORD[text.charCodeAt(gap) & 255] === 1) gap++;
      const isCue = mayBeToken(text.slice(Math.max(0, start - 8), gap)) || mayBeNamed(text, start, gap);
      if (isCue) words.push({ start, end: gap });
    }
    start = gap + 1;
  }
  return words;
}

/** Not `matchAll`, whose copy of the pattern costs more than the search of a short text. */
function secretNames(text: string): Passage[] {
  const names: Passage[] = [];
  for (let name = NAME.exec(text); name; name = NAME.exec(text)) names.push({ start: name.index, end: NAME.lastIndex });
  return names;
}

function placesOf(text: string, piece: string): Passage[] {
  const places: Passage[] = [];
  const reach = piece === PRIVATE_KEY ? LONGEST_PRIVATE_KEY : piece.length;
  for (let start = text.indexOf(piece); start >= 0; start = text.indexOf(piece, start + piece.length)) {
    places.push({ start, end: start + reach });
  }
  return places;
}

const ADDRESS_WITH_PASSWORD = /@(?<=(?<address>:\\*\/\\*\/[\w.%+@-]{0,100}:[^\s/]{3,300})@)/y;

function addressesWithPasswords(text: string): Passage[] {
  return placesOf(text, "@").flatMap(({ start, end }) => {
    ADDRESS_WITH_PASSWORD.lastIndex = start;
    const address = ADDRESS_WITH_PASSWORD.exec(text)?.groups?.address;
    return address ? { start: start - address.length, end } : [];
  });
}

/** In order, and not overlapping. `pieces` are parts of secrets that are already known. */
export function passagesOf(text: string, pieces: string[]): Passage[] {
  const cues = [
    ...possibleTokens(text),
    ...secretNames(text),
    ...addressesWithPasswords(text),
    ...[...OTHER_CUES, ...pieces].flatMap((piece) => placesOf(text, piece)),
  ];

  const passages: Passage[] = [];
  for (const cue of cues.sort((a, b) => a.start - b.start)) {
    const last = passages.at(-1);
    const end = Math.min(text.length, cue.end + AFTER);
    if (last && cue.start - BEFORE <= last.end) last.end = Math.max(last.end, end);
    else passages.push({ start: Math.max(0, cue.start - BEFORE), end });
  }
  return passages;
}
