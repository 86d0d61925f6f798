// Opens real output in headless Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { visit } from "../support/browser.js";
import { folder, jsonOf, root, until } from "../support/muster.js";

const games = {
  flintloque: ["orc-redcoats", "elf-cavalry", "6 orc-militia"],
  baroque: ["swedish", "imperial", "5 croats"],
};

const troops = ["valon", "pike-and-shot"].flatMap(
  (catalogue) => jsonOf(["check", catalogue]).files[0].troops,
);
const capitals = (name) =>
  name.replace(/(^|-)(\w)/g, (_, dash, letter) => (dash ? " " : "") + letter.toUpperCase());
/** A troop's name in print. Any other name stays. */
const printed = (name) =>
  troops
    .filter((troop) => troop.name === name)
    .map(({ title }) => (title === name ? capitals(name) : title))[0] ?? name;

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
  assert.deepEqual([...names].sort(), result.names.map(printed).sort());
  assert.deepEqual(
    await table.locator("thead div").allTextContents(),
    await table.locator("tbody th").allTextContents(),
  );
  const cells = await table.locator("tbody td").allTextContents();
  const place = (at) => result.names.map(printed).indexOf(names[at]);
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

  test(`${system}: the report has its seven parts, and the JSON's numbers`, async () => {
    const words = ["report", ...lists, "--battles", "500", "--practice", "320"];
    const result = jsonOf(words);
    await visit(words, async (page, file) => {
      assert.deepEqual(await page.locator("h2").allTextContents(), [
        "Findings",
        "Match-ups",
        "Lists",
        "Prices",
        "Troops",
        "Is it a good game?",
        "Basis",
      ]);
      const claims = result.findings.map((finding) => finding.claim);
      assert.ok(claims.length > 0);
      const unnamed = (claim) => claim.replace(/^The (troop|part) .* is too/, "");
      assert.deepEqual(
        (await page.locator(".claim").allTextContents()).map(unnamed),
        claims.map(unnamed),
      );
      await assertHeatMap(page.locator(".heat").first(), result.matrix);
      await assertHeatMap(page.locator(".heat").last(), result.compare);

      const priced = result.price.troops.filter((troop) => troop.status === "priced");
      assert.ok(priced.length > 0);
      for (const troop of priced) {
        const name = page.locator(".name", {
          hasText: new RegExp(`^${printed(troop.name)}( \\*)?$`),
        });
        const text = await page
          .locator(".row", { has: name })
          .first()
          .locator(".figure")
          .textContent();
        const [advice, fair] = text.split(", worth");
        const kept = troop.suggested === troop.current;
        assert.equal(
          advice,
          kept ? `keep ${troop.current}` : `${troop.current} → ${troop.suggested}`,
        );
        assertShows(fair, troop.fair.value);
      }

      assert.equal(await page.locator(".inset:visible").count(), 0);
      await page.locator(".heat a").first().click();
      assert.equal(await page.locator(".inset:visible .plot").count(), 3);
      assert.match(
        await page.locator(".inset:visible code").nth(1).textContent(),
        /^muster replay .* --output battle.html$/,
      );

      const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      const light = await paper();
      await page.emulateMedia({ colorScheme: "dark" });
      assert.notEqual(await paper(), light);
      await page.emulateMedia({ media: "print" });
      assert.equal(await paper(), "rgb(255, 255, 255)");
      assert.ok((await page.locator("main > .fold + .scroll").count()) > 0);
      assert.equal(await page.locator("main > .fold + .scroll:not(:visible)").count(), 0);
      await page.emulateMedia({ media: "screen" });
      assert.equal(await page.locator("main > .fold + .scroll:visible").count(), 0);

      const again = await page.locator("code").last().textContent();
      execFileSync("sh", ["-c", again.replace(/^muster/, '"$MUSTER"') + " --quiet"], {
        cwd: folder,
      });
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
}

test("each finding of a report links to its evidence, has a battle, and offers a fix that runs", async () => {
  const catalogue = [
    "--catalogue",
    join(root, "examples/catalogue.toml"),
    "--set",
    "troops.elf-line.points=12",
    "--set",
    "weapons.rifle.points=40",
  ];
  await visit(
    [
      "report",
      "10 orc-line",
      "6 orc-line",
      "7 orc-line",
      ...catalogue,
      "--scenario",
      "held-position",
      "--set",
      "scenario.turns=3",
      "--commander",
      "balanced",
      "--battles",
      "600",
    ],
    async (page) => {
      const findings = await page.locator(".findings li").all();
      const claims = (await page.locator(".claim").allTextContents()).join(" ");
      for (const kind of [
        /simply costs more/,
        /troop Elf Line is too cheap/,
        /part Rifle \(weapon\) is too dear/,
        /favours the seat/,
      ])
        assert.match(claims, kind);
      for (const finding of findings) {
        const targets = await finding
          .locator(".links a")
          .evaluateAll((links) => links.map((link) => document.querySelector(link.hash) !== null));
        assert.ok(targets.length > 0 && targets.every(Boolean));
        await finding.getByText("Watch a battle").click();
        await page.locator("dialog[open] .map svg").press("Home");
        await page.keyboard.press("ArrowRight");
        assert.match(await page.locator("dialog[open] output").textContent(), /step 1 of/);
        await page.keyboard.press("Escape");
        // A finding that shares another's fix leaves the trial to that one.
        if (/The change to .* in finding/.test(await finding.textContent())) continue;
        const trial = (await finding.locator("code").textContent()).replace(/^muster/, '"$MUSTER"');
        execFileSync("sh", ["-c", `${trial.replace(/ --battles \d+/, "")} --battles 200 --quiet`], {
          cwd: folder,
        });
      }
      assert.match(
        await page.locator("#list-1 + .scroll").innerText(),
        /Orc Line.*10\s+Steady \d.*Musket.*310/,
      );
      const text = await page.locator("main").textContent();
      assert.match(
        text,
        /It is "firm" if[^]*Fair prices under other commanders[^]*bold[^]*Fair prices in other scenarios[^]*open-field/,
      );
      assert.doesNotMatch(
        (await page.locator("table, .name, .claim").allTextContents()).join(" "),
        /weapons\./,
      );
    },
  );
});

test("a report's headline and lopsided match-ups lead to their duels, and Back closes a battle", () => {
  const words = [
    "report",
    "12 orc-line",
    "6 orc-line",
    "8 orc-line",
    "--commander",
    "rush",
    "--battles",
    "48",
  ];
  return visit(words, async (page) => {
    const inset = page.locator(".inset:visible");
    const reasons = await page.locator("li", { hasText: "See this duel" }).all();
    assert.ok(reasons.length > 1);
    for (const reason of reasons) {
      await reason.getByRole("link").click();
      const sentence = (await reason.textContent()).replace(" See this duel", "");
      assert.equal(await inset.getByText(sentence).count(), 1);
    }
    await page.getByRole("link", { name: "See why: 12 orc-line against 6 orc-line" }).click();
    assert.equal(await inset.locator("h3").first().textContent(), "12 orc-line against 6 orc-line");
    assert.equal(await inset.locator(".dot-maps .map").count(), 4);

    const battle = page.locator("dialog[open]");
    await inset.getByRole("button", { name: "Watch a battle" }).click();
    await battle.waitFor();
    await page.goBack();
    await battle.waitFor({ state: "detached" });
    assert.equal(await inset.count(), 1);
    await page.goForward();
    await battle.getByRole("button", { name: "Close" }).click();
    await page.waitForFunction(() => history.state === null);
    assert.equal(await inset.count(), 1);
  });
});

test("a report on many long battles stays under 3 MB", () => {
  const lists = jsonOf(["list", "troops", "--system", "baroque"])
    .troops.slice(0, 14)
    .map(({ name }) => `10 ${name}, 10 foot`);
  return visit(
    [
      "report",
      ...lists,
      "--catalogue",
      "pike-and-shot",
      "--set",
      "scenario.turns=60",
      "--battles",
      "2",
    ],
    async (page, file) => {
      assert.ok(statSync(file).size < 3e6, `${statSync(file).size} bytes`);
      assert.ok((await page.getByText("To keep this file small").count()) > 0);
    },
  );
});

test("on a phone, a wide table says that it scrolls, and keeps its row names", () =>
  visit(["duel", "orc-redcoats", "elf-cavalry", "--battles", "20"], async (page) => {
    const box = page.locator(".scroll").first();
    const hint = (wanted) =>
      until(
        async () =>
          (await box.evaluate((element) => getComputedStyle(element, "::before").display)) ===
          wanted,
      );
    await hint("none");
    await page.setViewportSize({ width: 390, height: 844 });
    await hint("block");
    const { x } = await box.locator("td").first().boundingBox();
    await box.evaluate((element) => (element.scrollLeft = 1000));
    assert.ok((await box.evaluate((element) => element.scrollLeft)) > 0);
    assert.equal((await box.locator("td").first().boundingBox()).x, x);
  }));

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
  writeFileSync(
    join(folder, "odd.toml"),
    `name = ${quoted}\n[[units]]\ntroop = "orc-line"\ncount = 6\nname = ${quoted}\n`,
  );
  for (const command of [
    ["duel", "--battles", "4"],
    ["replay", "--battles", "4"],
    ["report", "--battles", "4"],
  ]) {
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
  "20 different figures": [
    jsonOf(["list", "troops"])
      .troops.slice(-20)
      .map(({ name }) => `1 ${name}`)
      .join(", "),
  ],
  "a short section": ["3 elf-guard, 2 dwarf-master-gunner, 2 orc-dragoons, 1 halfling-gamekeeper"],
  "20 Baroque units": [
    "10 old-tercio, 9 salvee-brigade+regimental-gun, 1 guns",
    "--catalogue",
    "pike-and-shot",
  ],
};
for (const [name, words] of Object.entries(fullLists)) {
  test(`the roster of ${name} prints on one A4 or Letter page`, () =>
    visit(["roster", ...words], async (page) => {
      assert.equal(
        await page.locator(".units tbody tr").count(),
        jsonOf(["roster", ...words]).files[0].size,
      );
      for (const format of ["A4", "Letter"]) assert.equal(await printedPages(page, format), 1);
    }));
}

test("each list's roster starts a page", () =>
  visit(["roster", "swedish", "orc-redcoats"], async (page) =>
    assert.equal(await printedPages(page, "A4"), 2),
  ));

for (const catalogue of ["valon", "pike-and-shot"]) {
  test(`the price list of ${catalogue} has each faction's troops at their points, and prints`, () =>
    visit(["export", catalogue], async (page) => {
      const { troops, factions } = jsonOf(["export", catalogue]).files[0];
      for (const [at, faction] of factions.entries()) {
        const shown = await page
          .locator("table")
          .nth(at)
          .locator("td:nth-child(2)")
          .allTextContents();
        assert.deepEqual(
          shown.map(Number),
          faction.troops.map((name) => troops.find((troop) => troop.name === name).points),
        );
      }
      assert.ok((await printedPages(page, "A4")) <= 5);
    }));
}
