"use client";

import { useState } from "react";

const CONFIRMATION_MS = 1500;

async function copy(text: string): Promise<void> {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A site served over plain HTTP has no clipboard API.
  const area = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: text }));
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  if (!copied) throw new Error("The browser refused to copy");
}

export function CopyButton({ text, label }: { text: string | (() => string); label: string }) {
  const [result, setResult] = useState<string | null>(null);
  const onClick = async () => {
    const copying = copy(typeof text === "string" ? text : text());
    setResult(
      await copying.then(
        () => "Copied",
        () => "Could not copy",
      ),
    );
    setTimeout(() => setResult(null), CONFIRMATION_MS);
  };
  return (
    <button type="button" onClick={onClick} aria-live="polite">
      {result ?? label}
    </button>
  );
}

export function Copyable({ text, label }: { text: string; label: string }) {
  return (
    <div>
      <pre>{text}</pre>
      <div className="tools">
        <CopyButton text={text} label={label} />
      </div>
    </div>
  );
}
