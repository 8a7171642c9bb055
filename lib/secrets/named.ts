import { type Finding, findingOf } from "./finding";
import { isPlaceholder, isVariableName, looksRandom, looksSecret, type Setting, saysSecret } from "./looks";

/** `a=`, `"a": `, `env["a"] = `, `a: str = `, `"name": "a", "value": ` and `--a `. */
const NAME =
  /(?<![\w-])(?<name>[\w-]{3,80})(?<sign>["']?\]?(?:: ?str)? {0,20}(?:=>|:=|[=:]) {0,20}|["']?,?\s{1,40}["']?value["']?: ?|["'],["']value["']:|(?<=--[\w-]{3,80}) )/g;
const QUOTED_VALUE = /b?(?<quote>["'`])(?<secret>[^\0- "'`\\]{1,4096})(?:\k<quote>|…)/dy;
const BARE_VALUE = /(?![=:])(?<secret>[\w.~+/=@!#$%^*-]{1,4096})(?<call>[([])?/dy;
const VARIABLE_VALUE = /(?!=)(?<secret>[!#-&(-[\]-_a-~]{0,4096}[\w!#$%*+/=?@^~-])/dy;

/** A value this long is not read again for each name inside it. */
const LONG_VALUE = 200;

function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

/** Values whose name says that they are secret. */
export function namedFindings(text: string): Finding[] {
  const findings: Finding[] = [];
  let covered = 0;
  for (const match of text.matchAll(NAME)) {
    const { name = "", sign } = match.groups ?? {};
    if (match.index < covered || !saysSecret(name)) continue;
    const isVariable = isVariableName(name) && sign === "=";
    const position = match.index + match[0].length;
    const quoted = matchAt(QUOTED_VALUE, text, position);
    const value = quoted ?? matchAt(isVariable ? VARIABLE_VALUE : BARE_VALUE, text, position);
    if (!value?.groups?.secret || value.groups.call) continue;
    const setting: Setting = isVariable ? "variable" : quoted ? "quoted" : "bare";
    const isSecret = looksSecret(name, value.groups.secret, setting);
    if (isSecret) findings.push({ ...findingOf("named secret", value), isGuess: !isVariableName(name) });
    if (isSecret || value[0].length > LONG_VALUE) covered = position + value[0].length;
  }
  return findings;
}

const USUAL_EXAMPLE =
  /(?<![a-z])(?:(?:my|db|test|some)?(?:p[a@]+ss(?:word|wd)?|pwd|secret|token)|foo|bar|test|oauth)(?![a-z])/;

/** Tests and manuals are full of `user:pass`. */
function isExamplePassword(password: string, user: string | undefined): boolean {
  const isUsual = USUAL_EXAMPLE.test(password) && !/[A-Z]|\d{4}/.test(password) && password.length < 20;
  return password === user || isUsual || isPlaceholder(password);
}

function isExampleLogin(base64: string): boolean {
  const [user, password] = Buffer.from(base64, "base64").toString().split(":");
  return password !== undefined && isExamplePassword(password, user);
}

const AUTHORIZATION =
  /(?<header>authorization["'\]]{0,2} ?[:=,] {0,4}b?["']?)?\b(?<scheme>bearer|basic|token) {1,4}(?<secret>[\w.~+/|:-]{8,}=*)/dgi;

export function authorizationFindings(text: string): Finding[] {
  return [...text.matchAll(AUTHORIZATION)].flatMap((match) => {
    const { header, scheme = "", secret = "" } = match.groups ?? {};
    const isWords = /^[A-Za-z][a-z]+(?:[_.-][a-z]+)?[.:]?$|^[A-Z_]+$/.test(secret) && secret.length < 20;
    const looksLikeOne = looksRandom(secret) || (secret.length >= 20 && /\d/.test(secret));
    const isSecret = header ? !isWords : /bearer/i.test(scheme) && looksLikeOne;
    const isExample = isPlaceholder(secret) || (/basic/i.test(scheme) && isExampleLogin(secret));
    return isSecret && !isExample ? findingOf("authorization header", match) : [];
  });
}

const PASSWORD_IN_ADDRESS = /:\/\/(?<user>[\w.%+@-]{0,100}):(?<secret>[^\0- "'`\\/<>]{3,300})@[\w[]/dg;
const PASSWORD_IN_A_FLAG =
  /(?<!\S)(?:-u|--user) ["']?(?<user>[\w.@-]{1,100}):(?=\S{0,300}\d)(?<secret>[^\0- "'`\\/]{8,300})/dg;
/** Commands, and the one-letter flag after which each takes a password. MySQL's asks for one if a space follows. */
export const PASSWORD_FLAGS = {
  mysql: "-p",
  mariadb: "-p",
  sshpass: "-p ?",
  "docker login": "-p ?",
  "podman login": "-p ?",
  "registry login": "-p ?",
  "redis-cli": "-a ",
};
/** A command, and not a folder or a file of that name: a compiler's `-I/usr/include/mysql -pthread` has no password. */
const asCommand = (name: string) => String.raw`(?:(?<![\w./-])|(?<=bin/))${name}(?:-?(?:dump|admin|import))?(?= )`;
const PASSWORDS_OF_COMMANDS = Object.entries(PASSWORD_FLAGS).map(([name, flag]) => {
  // What follows sshpass's own flags is another command, with a -p of its own.
  const before = name === "sshpass" ? "(?: -\\w)*" : String.raw`[^\n|;&]{0,200}?`;
  const password = String.raw`["']?(?<secret>(?!-)[^\0- "'\x60\\;]{6,300})`;
  return new RegExp(`${asCommand(name)}${before} ${flag}${password}`, "dg");
});

export function passwordFindings(text: string): Finding[] {
  const patterns = [PASSWORD_IN_ADDRESS, PASSWORD_IN_A_FLAG, ...PASSWORDS_OF_COMMANDS];
  return patterns
    .flatMap((pattern) => [...text.matchAll(pattern)])
    .flatMap((match) => {
      const { user, secret = "" } = match.groups ?? {};
      return isExamplePassword(secret, user) ? [] : { ...findingOf("password", match), isGuess: !looksRandom(secret) };
    });
}
