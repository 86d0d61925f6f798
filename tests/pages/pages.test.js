// Opens real output in headless Chromium. CHROMIUM may name the browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

import { folder, jsonOf, muster } from "../support/muster.js";

const games = {
  flintloque: ["orc-redcoats", "elf-cavalry", "6 orc-militia"],
  baroque: ["swedish", "imperial", "5 croats"],
};
let browser;
let files = 0;

before(async () => {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];
  browser = await chromium.launch({ executablePath, args });
});

after(() => browser?.close());

/** Writes the command's page, lets `look` at it, and fails on any error or request that it made. */
async function visit(words, look) {
  const file = join(folder, `${(files += 1)}.html`);
  muster(...words, "--output", file);
  const url = pathToFileURL(file).href;
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  await page.goto(url);
  await look(page, file);
  assert.doesNotMatch(await page.content(), /\b(nan|inf|undefined)%|\{\{[#/^>&]?\w+\}\}/i);
  await page.setViewportSize({ width: 360, height: 740 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.deepEqual(faults, []);
  await page.close();
}

/** The text's first number is the value, to the digits that it shows. */
function assertShows(text, value) {
  const [, sign, digits, decimals = ""] = text.match(/([<>]?)(-?\d+(?:\.(\d+))?)/);
  const slack = (sign ? 1 : 0.5) * 10 ** -decimals.length + 1e-9;
  assert.ok(Math.abs(Number(digits) - value) <= slack, `${text} does not show ${value}`);
}

async function assertHeatMap(table, result) {
  const names = (await table.locator("tbody th").allTextContents()).map((text) =>
    text.replace(/^\d+ /, ""),
  );
  assert.deepEqual([...names].sort(), [...result.names].sort());
  const cells = await table.locator("tbody td").allTextContents();
  const place = (at) => result.names.indexOf(names[at]);
  cells.forEach((text, at) => {
    const score = result.scores[place(Math.floor(at / names.length))][place(at % names.length)];
    if (score) assertShows(text, 100 * score.value);
    else assert.equal(text, "");
  });
  const undecided = result.matchups.filter((cell) => cell.verdict === "undecided");
  assert.equal(await table.locator("td.undecided").count(), 2 * undecided.length);
}

for (const [system, lists] of Object.entries(games)) {
  const [first, second] = lists;

  test(`${system}: the report has its six parts, and the JSON's numbers`, async () => {
    const words = ["report", ...lists, "--battles", "500"];
    const result = jsonOf(words);
    await visit(words, async (page, file) => {
      assert.deepEqual(await page.locator("h2").allTextContents(), [
        "Findings",
        "Match-ups",
        "Prices",
        "Troops",
        "Is it a good game?",
        "Basis",
      ]);
      const claims = result.findings.map((finding) => finding.claim);
      assert.ok(claims.length > 0);
      assert.deepEqual(await page.locator(".claim").allTextContents(), claims);
      await assertHeatMap(page.locator(".heat").first(), result.matrix);
      await assertHeatMap(page.locator(".heat").last(), result.compare);

      const priced = result.price.troops.filter((troop) => troop.status === "priced");
      assert.ok(priced.length > 0);
      for (const troop of priced) {
        const name = page.locator(".name", { hasText: new RegExp(`^${troop.name}( \\*)?$`) });
        const text = await page.locator(".row", { has: name }).first().locator(".figure").textContent();
        const [current, fair] = text.split("→");
        assert.equal(Number(current), troop.current);
        assertShows(fair, troop.fair.value);
      }

      assert.equal(await page.locator(".inset:visible").count(), 0);
      await page.locator(".heat a").first().click();
      assert.equal(await page.locator(".inset:visible .plot").count(), 2);
      assert.match(await page.locator(".inset:visible code").first().textContent(), /^muster replay/);

      const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      const light = await paper();
      await page.emulateMedia({ colorScheme: "dark" });
      assert.notEqual(await paper(), light);
      await page.emulateMedia({ media: "print" });
      assert.equal(await paper(), "rgb(255, 255, 255)");
      await page.emulateMedia({ media: "screen" });

      const again = await page.locator("code").last().textContent();
      execFileSync("sh", ["-c", again.replace(/^muster/, '"$MUSTER"') + " --quiet"], { cwd: folder });
      assert.ok(readFileSync(join(folder, "balance.html")).equals(readFileSync(file)));
    });
  });

  test(`${system}: a duel's histograms are the JSON's`, async () => {
    const words = ["duel", first, second, "--battles", "100"];
    const { sides } = jsonOf(words);
    await visit(words, async (page) => {
      for (const [at, side] of sides.entries()) {
        const panel = page.locator(".panels figure").nth(at);
        const counts = await panel.locator("tbody td:nth-child(2)").allTextContents();
        assert.deepEqual(counts.map(Number), side.casualties.histogram);
        assert.equal(await panel.locator(".bar").count(), side.size + 1);
        assertShows(await page.locator(".figure").nth(at).textContent(), 100 * side.score.value);
      }
    });
  });

  test(`${system}: the viewer steps by button and by key, plays and pauses`, async () => {
    const words = ["replay", first, second, "--battle", "3"];
    const { events, units, casualties, table } = jsonOf(words);
    await visit(words, async (page) => {
      const step = async () => Number(await page.locator(".controls input").inputValue());
      assert.equal(await page.locator(".unit").count(), units.length);
      assert.equal(await page.locator(".piece").count(), table.terrain.length);
      await page.click("[data-do=step]");
      await page.keyboard.press("ArrowRight");
      await page.keyboard.press("ArrowRight");
      await page.click("[data-do=back]");
      assert.equal(await step(), 2);
      assert.equal(await page.locator(".log [aria-current]").textContent(), events[1].text);

      const at = events.findIndex((event) => event.type === "move");
      await page.locator(".log li").nth(at).click();
      const drawn = await page.locator(`[data-id="${events[at].unit}"]`).evaluate((unit) => unit.style.transform);
      const [x, y] = drawn.match(/[\d.]+/g).map(Number);
      assert.ok(Math.hypot(x - events[at].to[0], table.depth - y - events[at].to[1]) < 0.01);
      await page.locator(".log li").nth(events.findIndex((event) => event.type === "melee" || event.roll)).click();
      assert.equal(await page.locator(".tracer.shown").count(), 1);

      await page.keyboard.press("End");
      assert.equal(await step(), events.length);
      assert.equal(await page.locator(".fallen").count(), casualties[0] + casualties[1]);
      await page.keyboard.press("Home");
      assert.equal(await page.locator(".fallen").count(), 0);

      await page.keyboard.press(" ");
      while ((await step()) < 3) await page.waitForTimeout(50);
      await page.click("[data-do=play]");
      const paused = await step();
      await page.waitForTimeout(900);
      assert.equal(await step(), paused);
    });
  });
}

for (const [line, selector] of [
  ["matrix orc-redcoats elf-cavalry dwarf-column --battles 20", ".heat"],
  ["compare orc-line elf-line orc-rifles --battles 20", ".heat"],
  ["price --catalogue pike-and-shot --battles 3000", ".intervals"],
  ["sweep orc-redcoats elf-cavalry --vary races.orc.steady=2..6 --battles 40", ".spread"],
  ["tune --from elf-cavalry --against orc-redcoats --battles 600", "table"],
  ["odds shot --firer orc-line --target elf-line --range 20", "table"],
  ["check held-position", ".map polyline"],
]) {
  test(`${line.split(" ")[0]} has a page`, () =>
    visit(line.split(" "), async (page) => assert.ok((await page.locator(selector).count()) > 0)));
}

test("names with markup, quotes and accents stay text", async () => {
  const name = `=</script><img src=x onerror="console.log(1)"> 'Éloi' & co`;
  const quoted = JSON.stringify(name);
  writeFileSync(join(folder, "odd.toml"), `name = ${quoted}\n[[units]]\ntroop = "orc-line"\ncount = 6\nname = ${quoted}\n`);
  for (const command of [["duel", "--battles", "4"], ["replay"], ["report", "--battles", "4"]]) {
    await visit([...command, "odd.toml", "orc-redcoats"], async (page) => {
      assert.ok((await page.locator("main").innerText()).includes(name));
      assert.equal(await page.locator("img").count(), 0);
    });
  }
});

/** Nothing may be cut off at the right, and the count is of the pages that it prints on. */
async function printedPages(page, format) {
  await page.emulateMedia({ media: "print" });
  await page.setViewportSize({ width: 718, height: 1000 }); // A4 within its margins
  const overflows = (boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).length;
  assert.equal(await page.locator(".scroll").evaluateAll(overflows), 0);
  const pdf = await page.pdf({ format });
  await page.emulateMedia({ media: "screen" });
  return pdf.toString("latin1").match(/\/Type \/Page\b/g).length;
}

const fullLists = {
  "20 of a kind": ["20 orc-line"],
  "20 riders with grenades": ["1 orc-dragoons+heroic, 19 orc-dragoons+grenade+steel-breastplate"],
  "20 different figures": [jsonOf(["list", "troops"]).troops.slice(-20).map(({ name }) => `1 ${name}`).join(", ")],
  "a short section": ["3 elf-guard, 2 dwarf-master-gunner, 2 orc-dragoons, 1 halfling-gamekeeper"],
  "20 Baroque units": ["10 old-tercio, 9 salvee-brigade+regimental-gun, 1 guns", "--catalogue", "pike-and-shot"],
};
for (const [name, words] of Object.entries(fullLists)) {
  test(`the roster of ${name} prints on one A4 or Letter page`, () =>
    visit(["roster", ...words], async (page) => {
      assert.equal(await page.locator(".units tbody tr").count(), jsonOf(["roster", ...words]).files[0].size);
      for (const format of ["A4", "Letter"]) assert.equal(await printedPages(page, format), 1);
    }));
}

test("each list's roster starts a page", () =>
  visit(["roster", "swedish", "orc-redcoats"], async (page) => assert.equal(await printedPages(page, "A4"), 2)));

for (const catalogue of ["valon", "pike-and-shot"]) {
  test(`the price list of ${catalogue} has each faction's troops at their points, and prints`, () =>
    visit(["export", catalogue], async (page) => {
      const { troops, factions } = jsonOf(["export", catalogue]).files[0];
      for (const [at, faction] of factions.entries()) {
        const shown = await page.locator("table").nth(at).locator("td:nth-child(2)").allTextContents();
        assert.deepEqual(shown.map(Number), faction.troops.map((name) => troops.find((troop) => troop.name === name).points));
      }
      assert.ok((await printedPages(page, "A4")) <= 5);
    }));
}
