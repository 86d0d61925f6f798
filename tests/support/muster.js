// Runs the built program, which MUSTER names, in a folder that lasts as long as the tests.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "muster-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function muster(...words) {
  const options = { cwd: folder, maxBuffer: 1 << 26 };
  return execFileSync(process.env.MUSTER, [...words, "--quiet"], options).toString();
}

export const jsonOf = (words) => JSON.parse(muster(...words, "--format", "json"));

export async function until(condition) {
  for (const end = Date.now() + 120_000; !(await condition()); await pause(5))
    assert.ok(Date.now() < end, `never came true: ${condition}`);
}
