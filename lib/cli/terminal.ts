import { createInterface } from "node:readline";
import { UsageError } from "@/lib/model/errors";

// Control characters other than tab and newline, and the marks that reorder text.
const DANGEROUS = /(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;
const CLEAR_LINE = "\r\x1b[K";
const PROGRESS_INTERVAL_MS = { terminal: 100, log: 5000 };

/** Spells out whatever a terminal would act on instead of showing. */
export function harmless(text: string): string {
  return text.replace(DANGEROUS, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** For a name inside a message or a table, where a line break could pass for output of ours. */
export function oneLine(text: string): string {
  return harmless(text).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}

let progressIsShown = false;

function clearProgress(): void {
  if (progressIsShown) process.stderr.write(CLEAR_LINE);
  progressIsShown = false;
}

/** A message for the user, on stderr. */
export function say(message: string): void {
  clearProgress();
  process.stderr.write(`${harmless(message)}\n`);
}

/** A command's result, on stdout. */
export function print(text: string): void {
  clearProgress();
  process.stdout.write(`${harmless(text)}\n`);
}

export function printJson(value: unknown): void {
  // The escapes that `print` adds are JSON's own, so the value reads back unchanged.
  print(JSON.stringify(value, null, 2));
}

export interface Progress {
  update(text: string): void;
  done(): void;
}

/** One line that rewrites itself on a terminal. In a log it is a new line every few seconds. */
export function progressLine(): Progress {
  const { isTTY } = process.stderr;
  const interval = isTTY ? PROGRESS_INTERVAL_MS.terminal : PROGRESS_INTERVAL_MS.log;
  let shownAt = Date.now();
  return {
    update(text) {
      if (Date.now() - shownAt < interval) return;
      shownAt = Date.now();
      if (!isTTY) return say(oneLine(text));
      process.stderr.write(CLEAR_LINE + oneLine(text).slice(0, (process.stderr.columns || 80) - 1));
      progressIsShown = true;
    },
    done: clearProgress,
  };
}

/** Asks on stderr and reads one line. Anything but yes is no; with no answer at all, it points to `--yes`. */
export async function confirm(question: string): Promise<boolean> {
  clearProgress();
  process.stderr.write(`${harmless(question)} [y/N] `);
  const lines = createInterface({ input: process.stdin, terminal: false });
  try {
    for await (const answer of lines) return /^y(es)?$/i.test(answer.trim());
  } finally {
    lines.close();
    if (!process.stdin.isTTY) process.stderr.write("\n");
  }
  throw new UsageError("There was no answer. Add --yes to go ahead without being asked.");
}

/** For `command.addHelpText("after", …)`. */
export function examples(...commands: string[]): string {
  return `\nExamples:\n${commands.map((command) => `  ${command}`).join("\n")}`;
}
