// Runs the built program, which MUSTER names, in a folder that lasts as long as the tests.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "muster-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function muster(...words) {
  const options = { cwd: folder, maxBuffer: 1 << 26 };
  return execFileSync(process.env.MUSTER, [...words, "--quiet"], options).toString();
}

export const jsonOf = (words) => JSON.parse(muster(...words, "--format", "json"));
