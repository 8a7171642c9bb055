import fc from "fast-check";
import { expect, test } from "vitest";
import { madeUpSecrets, noise } from "@/tests/support/secrets";
import { aTree } from "@/tests/support/sources";
import { Scrubber } from "./scrubber";

const scrubber = new Scrubber({}, "/data/people/alpha");
const scrub = (value) => scrubber.scrub(value).value;
const SECRETS = madeUpSecrets();
const VALUE = noise("value", 28);
const COMMIT = "3eda3f0c1b7a49d2e8f6a5b4c3d2e1f0a9b8c7d6";
const coloured = (text) => `\x1b[01;31m\x1b[K${text}\x1b[m\x1b[K`;

test.each(SECRETS)("$kind is removed, however it is wrapped", ({ kind, secret, text }) => {
  expect(scrubber.scrub(text).removals[0].kind).toBe(kind);
  const line = `before\n${text}\nafter`;
  const wrapped = [
    line,
    JSON.stringify({ line }),
    JSON.stringify({ call: JSON.stringify({ line }) }),
    JSON.stringify({ line }).replaceAll("/", "\\/").replaceAll("=", "\\u003d"),
    `word${coloured(text)}word`,
    JSON.stringify(`word${coloured(text)}word`),
    coloured(text.slice(0, 3)) + text.slice(3),
  ];
  for (const form of wrapped) {
    expect(scrub(form)).not.toContain(secret.slice(-12));
    expect(scrub(scrub(form))).toBe(scrub(form));
  }
  for (const json of wrapped.slice(1, 4)) expect(JSON.stringify(JSON.parse(scrub(json)))).toMatch(/before.*after/);
});

test.each([
  [`export HF_TOKEN="${VALUE}"`, 'export HF_TOKEN="[removed]"'],
  [`{"api_key": "${VALUE}", "n": 1}`, '{"api_key": "[removed]", "n": 1}'],
  [`{'x-api-key': '${VALUE}'}`, "{'x-api-key': '[removed]'}"],
  [`client = Client(apiKey=${VALUE}, n=1)`, "client = Client(apiKey=[removed], n=1)"],
  [`os.environ["JUDGE_KEY"] = "${VALUE}"`, 'os.environ["JUDGE_KEY"] = "[removed]"'],
  [`api_key: str = "${VALUE}"`, 'api_key: str = "[removed]"'],
  [`- name: DB_PASSWORD\n  value: ${VALUE}`, "- name: DB_PASSWORD\n  value: [removed]"],
  [`{"name": "SECRET", "value": "${VALUE}"}`, '{"name": "SECRET", "value": "[removed]"}'],
  [`run --api-key ${VALUE} --n 1`, "run --api-key [removed] --n 1"],
  [`https://example.org/?access_token=${VALUE}&n=1`, "https://example.org/?access_token=[removed]&n=1"],
  [`curl -s -u alpha:${VALUE} example.org`, "curl -s -u alpha:[removed] example.org"],
  [`${coloured("MY_SECRET")}=${coloured(VALUE)}`, `${coloured("MY_SECRET")}=${coloured("[removed]")}`],
  [`glued${SECRETS[0].text} a%3D${SECRETS[5].text}`, "glued[removed] a%3D[removed]"],
  [`"A_TOKEN=${VALUE}\\u003d\\u001b[0m\\n"`, '"A_TOKEN=[removed]\\u001b[0m\\n"'],
  [`WANDB_API_KEY=${COMMIT}`, "WANDB_API_KEY=[removed]"],
  [`DB_PASSWORD=${["correct", "horse"].join("-")} next`, "DB_PASSWORD=[removed] next"],
  [`DB_PASSWORD=${["p&ss", "w0rd!"].join("(")}`, "DB_PASSWORD=[removed]"],
  [`JUDGE_TOKEN=${VALUE}\nbad login: ${VALUE}`, "JUDGE_TOKEN=[removed]\nbad login: [removed]"],
  [`Authorization: Basic ${btoa(`alpha:${VALUE}`)}`, "Authorization: Basic [removed]"],
  ['File "/home/beta/a.py", /Users/beta/b and C:\\Users\\Beta Gamma\\c', 'File "~/a.py", ~/b and ~\\c'],
  [JSON.stringify("at\n/home/beta/a C:\\Users\\nora\\b"), JSON.stringify("at\n~/a ~\\b")],
  ["/Users/beta/.claude/projects/-Users-beta-work/a.jsonl", "~/.claude/projects/~-work/a.jsonl"],
  ["HOME=/data/people/alpha, /data/people/alphabet", "HOME=~, /data/people/alphabet"],
])("%j", (text, expected) => expect(scrub(text)).toBe(expected));

test.each([
  "ENV JUDGE_TOKEN §",
  "JUDGE_TOKEN\t§",
  "| JUDGE_API_KEY | § |",
  "api_key: >-\n  §",
  '"api_keys": [\n  "§"]',
  "<password>§</password>",
  '<add key="ApiKey" value="§"/>',
  "[(b'x-api-key', b'§')]",
  'os.getenv("OPENAI_API_KEY", "§")',
  "const openaiKey: string = '§';",
  "api_key=SecretStr('§')",
  "Incorrect API key provided: §.",
  "&quot;api_key&quot;: &quot;§&quot;",
  "next=api_key%3D§%26n",
  "machine example.org login alpha password §",
  "https://example.org/v1/models?key=§&n=1",
  "https://example.org/a?n=1&X-Amz-Signature=§",
  "git clone https://§@example.org/a.git",
  "Authorization: ApiKey §",
  "Cookie: theme=dark; session=§",
  '{"auths": {"example.org": {"auth": "§"}}}',
  "wandb login §",
])("a long random value is removed from %j", (form) => {
  for (const text of [form, JSON.stringify(form)])
    expect(scrub(text.replace("§", VALUE))).toBe(text.replace("§", "[removed]"));
});

test.each([
  "mysql -u root -p§ shop",
  "mysqldump -h db -ualpha -p'§' shop > shop.sql",
  "/usr/bin/mariadb-dump -p§ shop",
  "sshpass -p § ssh -p 220022 example.org",
  'docker login -u alpha -p "§" example.org',
  "redis-cli -h cache -a § ping",
])("a password is removed from %j", (form) => {
  for (const text of [form, JSON.stringify(form)])
    expect(scrub(text.replace("§", ["Blue", "horse7"].join("!")))).toBe(text.replace("§", "[removed]"));
});

test.each([
  ["https://discord.com/api/webhooks/123456789012345678/§?wait=true", noise("webhook", 68)],
  ["https://api.telegram.org/bot1234567890:§/sendMessage", `AA${noise("bot", 33)}`],
])("the token is removed from %j", (form, token) => {
  for (const text of [form, JSON.stringify(form).replaceAll("/", "\\/")])
    expect(scrub(text.replace("§", token))).toBe(text.replace("§", "[removed]"));
});

test.each(["lsv2_pt_", "wandb_v1_", "dckr_pat_", "hvs."])("a key that starts with %s needs no name", (start) => {
  expect(scrub(`refused ${start}${VALUE} twice`)).toBe("refused [removed] twice");
});

test.each([
  `Refresh the token ${COMMIT}`,
  `Refresh the token\n${VALUE}`,
  `{"key": "${VALUE}", "signature": "${VALUE}", "tokens": ["${VALUE}"]}`,
  "from passwords import hashers as password, CountingMD5PasswordHasher",
  "def sign(private_key: ed25519.Ed25519PrivateKey):",
  `a.py,sha256=qaN-fw_${noise("digest", 36)},411`,
  `{"encrypted_content": "${noise("before", 90)}-r8_${noise("after", 90)}"}`,
  "rpa_load_all_2_tables_from_the_store()",
  "token = next(tokens)",
  "token = self.tokens[index1]",
  "password = request.form1.password",
  "API_KEY = os.environ['API_KEY']",
  `API_KEY=$\{API_KEY} TOKEN=$GITHUB_TOKEN SECRET=<your-secret> OPENAI_API_KEY=your-key-here-123`,
  'user = create_user(password="testpass123")',
  "SECRET_KEY='django_tests_secret_key'",
  "PASSWORD_RESET_TIMEOUT=60*60*24*3",
  '{"max_tokens": 100000000, "eos_token": "<|endoftext|>", "token": 12345678901234567890}',
  `commit ${COMMIT}, sha256:${COMMIT}${COMMIT.slice(16)}, GPG_KEY=${COMMIT.toUpperCase()}`,
  `{"id": "call_${VALUE}", "cache_key": "${VALUE}", "token_id": "${VALUE}"}`,
  "TOKEN_FILE=/run/secrets/token1 FAIL_TO_PASS=tests/test_a1.py::test_b2",
  "test_auth[http://user:pass%20pass@example.org/path] postgres://postgres:postgres@db/x",
  `expected { Authorization: 'Basic ${btoa("agent:secret")}' }, and the bearer token is missing`,
  `; COOKIE: ${COMMIT.slice(0, 16)} (echoed)`,
  "mysql -u root -p warehouse && mkdir -p build/output",
  "mysql -u root -ppassword; mysql -p$MYSQL_PASSWORD; docker run --name mysql -p3306:3306 mysql",
  "gcc -I/usr/include/mysql -pthread -c a.c",
  "cc $(mariadb_config --libs) -pedantic mysql.c -pthread",
  "sshpass -e ssh -p ssh-port example.org",
  "docker login -u alpha --password-stdin && mkdir -p build/output",
  "task-1234567890abcdefghijklmnop and pip install scikit-learn",
  '/home/user/a /home/runner/work https://example.org/home/about/us get("/home/index") /Users/42',
])("%j stays", (text) => expect(scrub(text)).toBe(text));

test("a private key goes line by line, so that a patch keeps its shape", () => {
  const [begin, end] = ["BEGIN", "END"].map((word) => `+-----${word} RSA PRIVATE KEY-----`);
  const patch = [begin, `+${noise("a", 64)}`, `+${noise("b", 64)}`, `+${noise("c", 10)}==`, end, ` ${COMMIT}`];
  expect(scrub(patch.join("\n")).split("\n")).toEqual([begin, ...Array(3).fill("+[removed]"), end, ` ${COMMIT}`]);
});

test("values of the user's own secret variables are removed wherever they stand", () => {
  const password = `a"b-${noise("own", 9)}`;
  const own = new Scrubber({ DB_PASSWORD: password, MODE: VALUE, SSH_AUTH_SOCK: "/tmp/a1/b2", USE_TOKEN: "true" });
  const text = JSON.stringify([`x${password}x`, VALUE, "/tmp/a1/b2 true"]);
  expect(JSON.parse(own.scrub(text).value)).toEqual(["x[removed]x", VALUE, "/tmp/a1/b2 true"]);
});

test("any member is scrubbed, by its value or its name, and what is clean is not copied", () => {
  const clean = { list: ["a harmless sentence", 1, null], bytes: Buffer.from("nothing to see here") };
  const record = { clean, settings: { api_key: VALUE, [SECRETS[5].text]: 1 } };
  expect(scrub(record)).toEqual({ clean, settings: { api_key: "[removed]", "[removed]": 1 } });
  expect(scrub(record).clean).toBe(clean);
  expect(record.settings.api_key).toBe(VALUE);
});

test("a test's input and expected value lose only what is certain", () => {
  const guess = `{"token": "${VALUE}", "path": "/home/beta/a"}`;
  expect(scrub({ input: guess, expected: guess, actual: SECRETS[0].text })).toEqual({
    input: guess,
    expected: guess,
    actual: "[removed]",
  });
});

test("a file keeps its encoding, and a program its length", () => {
  const { text, secret } = SECRETS[5];
  const windows = (middle) => Buffer.from(`café ${middle} naïve`, "latin1");
  expect(scrub(windows(text))).toEqual(windows("[removed]"));
  const wide = Buffer.from(`\ufeffkey ${text}\r\n`, "utf16le");
  for (const bytes of [wide, Buffer.from(wide).swap16(), Buffer.from(`\0\x01${text}\0`)]) {
    expect(scrub(bytes)).toHaveLength(bytes.length);
    expect(scrub(bytes).toString("latin1").replaceAll("\0", "")).not.toContain(secret);
  }
});

test("key files are left out of a tree, but not out of an original", () => {
  const kept = { ".env.example": "A=", ".env/bin/python": "", "cert.pem": "CERTIFICATE", "id_rsa.pub": "ssh-rsa" };
  const tree = aTree({
    ...kept,
    ".env": "A=1",
    "app/.env.local": "A=1",
    ".ssh/id_rsa": "",
    "a.pem": SECRETS.at(-1).text,
  });
  expect(scrub({ submission: tree, original: tree })).toEqual({ submission: aTree(kept), original: tree });
});

test("JSON stays JSON of the same shape", () => {
  const pieces = [
    ...SECRETS.map(({ text }) => text),
    "TOKEN=",
    "/home/beta",
    "C:\\Users\\",
    "\\",
    '"',
    "\n",
    "\x1b[0m",
    " ",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((parts) => parts.join(""));
  const holds = (list, indent) => {
    expect(JSON.parse(scrub(JSON.stringify(list, null, indent)))).toHaveLength(list.length);
  };
  fc.assert(fc.property(fc.array(text, { maxLength: 4 }), fc.nat(1), holds), { seed: 1, numRuns: 300 });
});
