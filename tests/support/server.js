// Starts the real server on a free port of loopback, and talks to it.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { folder, until } from "./muster.js";

/** A new folder called `game`, alone in its parent. With the flags of `init`, it has a starter project. */
export function newProject(flags) {
  const project = join(mkdtempSync(join(folder, "served-")), "game");
  mkdirSync(project);
  if (flags) execFileSync(process.env.MUSTER, ["init", project, ...flags]);
  return project;
}

/** What the command line prints in that folder. */
export const printedIn = (cwd, ...words) =>
  execFileSync(process.env.MUSTER, [...words, "--quiet"], { cwd, maxBuffer: 1 << 26 });

export const jsonIn = (project, ...words) =>
  JSON.parse(printedIn(project, ...words, "--format", "json"));

/**
 * Serves for as long as `use` takes. The server must then stop cleanly at the signal, unless that kills it.
 * It opens a browser only if it is given a `desktop`, which is its environment.
 */
export async function serving(words, use, cwd = folder, { signal = "SIGTERM", desktop } = {}) {
  const flags = desktop ? ["--quiet"] : ["--quiet", "--no-open"];
  const child = spawn(process.env.MUSTER, ["serve", ...words, ...flags], {
    cwd,
    env: { ...process.env, ...desktop },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(child, "exit");
  try {
    const [address] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
    const { port, origin, searchParams } = new URL(address);
    const token = searchParams.get("token");

    /** A header that is null is left out. An object is sent as JSON. */
    const send = (method, path, body, headers = {}) =>
      new Promise((resolve, reject) => {
        const all = Object.entries({ Authorization: `Bearer ${token}`, ...headers }).filter(
          ([, value]) => value !== null,
        );
        const sent = request(
          { host: "127.0.0.1", port, method, path, headers: Object.fromEntries(all) },
          async (reply) => {
            const chunks = [];
            for await (const chunk of reply) chunks.push(chunk);
            const bytes = Buffer.concat(chunks);
            const json =
              reply.headers["content-type"] === "application/json" ? JSON.parse(bytes) : undefined;
            resolve({ status: reply.statusCode, headers: reply.headers, bytes, json });
          },
        );
        sent.on("error", reject);
        sent.end(typeof body === "object" && !Buffer.isBuffer(body) ? JSON.stringify(body) : body);
      });
    const post = (command, operands = [], options = {}) =>
      send("POST", "/api/runs", { command, operands, options });
    const status = async (id) => (await send("GET", `/api/runs/${id}`)).json;
    const start = async (...asked) => {
      const reply = await post(...asked);
      assert.equal(reply.status, 200, String(reply.bytes));
      return reply.json.id;
    };
    const finish = async (id) => {
      await until(async () => !["queued", "running"].includes((await status(id)).state));
      return status(id);
    };
    const run = async (...asked) => finish(await start(...asked));
    const result = (id, format) => send("GET", `/api/runs/${id}/result?format=${format}`);
    await use({
      address,
      origin,
      port,
      token,
      pid: child.pid,
      send,
      post,
      status,
      start,
      finish,
      run,
      result,
    });
  } finally {
    child.kill(signal);
  }
  assert.deepEqual(await ended, signal === "SIGKILL" ? [null, signal] : [0, null]);
}
