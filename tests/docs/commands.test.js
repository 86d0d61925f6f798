// Runs each page's `muster` commands in order, in a folder of its own, with few battles.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { folder, root } from "../support/muster.js";

const fewBattles = `muster() {
  case $1 in
  price | balance | tune | train) set -- "$@" --battles 600 ;;
  duel | replay | matrix | compare | sweep | diff | playtests | report | bench) set -- "$@" --battles 2 ;;
  esac
  "$MUSTER" "$@" || { echo "failed: muster $*" >&2; exit 1; }
}`;

/** A page's indented commands, and its TOML blocks that start with a file's name as a comment. */
function scriptOf(page) {
  const step =
    /^ {4}((?:muster |tools\/run |cd my-)(?:.*\\\n)*.*)$|^```toml\n# (\S+\.toml)\n([^`]*)```/gm;
  return [...page.matchAll(step)].map(([, command, file, text]) =>
    command
      ? command.replace(/^tools\/run/, "muster").replace(/ --(battles|precision|practice) \S+/g, "")
      : `cat >${file} <<'END'\n${text}END`,
  );
}

const pages = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
for (const name of ["README.md", ...pages.map((page) => `docs/${page}`)]) {
  const script = scriptOf(readFileSync(join(root, name), "utf8"));
  if (script.length === 0) continue;
  test(name, () => {
    const cwd = mkdtempSync(join(folder, "page-"));
    for (const copied of ["examples", "bench"])
      cpSync(join(root, copied), join(cwd, copied), { recursive: true });
    const ran = spawnSync("bash", ["-ec", [fewBattles, ...script].join("\n")], {
      cwd,
      stdio: ["ignore", "ignore", "pipe"],
    });
    assert.equal(ran.status, 0, ran.stderr.toString());
  });
}
