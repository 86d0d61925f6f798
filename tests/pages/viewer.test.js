// The battle viewer, in headless Chromium.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { visit } from "../support/browser.js";
import { jsonOf, root, until } from "../support/muster.js";

const battles = {
  flintloque: ["replay", "orc-redcoats", "elf-cavalry", "--practice", "0", "--battle", "3"],
  baroque: ["replay", "swedish", "imperial", "--practice", "0", "--battle", "3"],
};

const stepOf = async (page) => Number(await page.locator(".controls input").inputValue());
const showEvent = (page, at) => page.locator(".log li").nth(at).click();
const unit = (page, id) => page.locator(`.unit[data-id="${id}"]`);
const stateOf = (page, id) => page.locator(`.roster label:has([value="${id}"]) span`).textContent();
const selected = (page) => page.locator(".unit.selected").getAttribute("data-id").then(Number);

for (const [system, words] of Object.entries(battles)) {
  const { events, units, casualties, table } = jsonOf(words);

  test(`${system}: it steps by button and by key, plays and pauses`, () =>
    visit(words, async (page) => {
      assert.deepEqual(
        await page.evaluate(() =>
          document.getAnimations().filter((each) => each instanceof CSSTransition),
        ),
        [],
      );
      assert.equal(await page.locator(".unit").count(), units.length);
      assert.equal(await page.locator(".piece").count(), table.terrain.length);
      await page.click("[data-do=step]");
      await page.keyboard.press("ArrowRight");
      await page.keyboard.press("ArrowRight");
      await page.click("[data-do=back]");
      assert.equal(await stepOf(page), 2);
      assert.equal(await page.locator(".log [aria-current]").textContent(), events[1].text);

      const at = events.findIndex((event) => event.type === "move");
      await showEvent(page, at);
      const [x, y] = (await unit(page, events[at].unit).evaluate((drawn) => drawn.style.transform))
        .match(/[\d.]+/g)
        .map(Number);
      assert.ok(Math.hypot(x - events[at].to[0], table.depth - y - events[at].to[1]) < 0.01);
      await showEvent(
        page,
        events.findIndex((event) => event.type === "melee" || event.roll),
      );
      assert.equal(await page.locator(".map .tracer.shown").count(), 1);

      await page.locator(".map svg").focus();
      await page.keyboard.press("End");
      assert.equal(await stepOf(page), events.length);
      assert.equal(await page.locator(".fallen").count(), casualties[0] + casualties[1]);
      await page.keyboard.press("Home");
      assert.equal(await page.locator(".fallen").count(), 0);

      await page.keyboard.press(" ");
      while ((await stepOf(page)) < 3) await page.waitForTimeout(50);
      await page.click("[data-do=play]");
      const paused = await stepOf(page);
      await page.waitForTimeout(900);
      assert.equal(await stepOf(page), paused);
    }));

  test(`${system}: it leaves the page its scrolling keys, and a button its space`, () =>
    visit(words, async (page) => {
      for (const key of ["ArrowDown", " ", "End"]) {
        await page.evaluate(() => scrollTo(0, 0));
        await page.keyboard.press(key);
        await until(() => page.evaluate(() => scrollY > 0));
      }
      assert.equal(await stepOf(page), 0);
      await page.locator("[data-do=step]").press(" ");
      assert.equal(await stepOf(page), 1);
      assert.equal(await page.locator("[data-do=play]").textContent(), "Play");
    }));

  test(`${system}: on a phone, each attack shows its whole caption and both units, and the map pans`, () =>
    visit(
      words,
      async (page) => {
        const map = page.locator(".map svg");
        while ((await page.locator("[data-do=zoom]").textContent()) === "Zoom in")
          await page.click("[data-do=zoom]");
        const attacks = events.flatMap(({ type }, at) =>
          ["shot", "volley", "melee"].includes(type) ? at : [],
        );
        const faults = await page.evaluate((steps) => {
          const [svg, now] = [".map svg", ".now"].map((selector) =>
            document.querySelector(selector),
          );
          return steps.filter((at) => {
            document.querySelector(".log").children[at].click();
            const [view, line] = [svg.viewBox.baseVal, svg.querySelector(".tracer").getBBox()];
            const fits = (start, size) =>
              line[start] >= view[start] && line[start] + line[size] <= view[start] + view[size];
            return (
              now.scrollHeight > now.clientHeight || !fits("x", "width") || !fits("y", "height")
            );
          });
        }, attacks);
        assert.ok(attacks.length > 20);
        assert.deepEqual(faults, []);

        await map.press("Home");
        await map.scrollIntoViewIfNeeded();
        const { x, y } = await map.boundingBox();
        const left = () => map.evaluate((svg) => svg.viewBox.baseVal.x);
        const dragged = async (from, to) => {
          await page.mouse.move(x + from, y + 20);
          await page.mouse.down();
          await page.mouse.move(x + to, y + 20);
          await page.mouse.up();
          return left();
        };
        assert.ok((await dragged(200, 100)) > (await dragged(100, 200)));

        const rings = await page
          .locator(".unit.leader .rank")
          .evaluateAll((all) => all.map((ring) => getComputedStyle(ring).stroke));
        assert.equal(new Set(rings).size, 2);
      },
      { viewport: { width: 390, height: 844 } },
    ));

  test(`${system}: on a phone, a unit is chosen by tap, roster or key, labels are legible, and zoom zooms`, () =>
    visit(
      words,
      async (page) => {
        await unit(page, 0).locator(".strength").tap();
        assert.equal(await selected(page), 0);
        assert.match(await page.locator(".now[aria-live=polite] b").textContent(), /^A1 [A-Z]/);
        await page.locator(".roster label").nth(2).tap();
        assert.equal(await selected(page), 2);
        await page.keyboard.press("ArrowRight");
        assert.deepEqual([await stepOf(page), await selected(page)], [1, 2]);
        await page.keyboard.press("n");
        assert.equal(await selected(page), 3);

        const widths = new Set();
        do {
          widths.add(await page.locator(".map svg").evaluate((svg) => svg.viewBox.baseVal.width));
          const heights = await page
            .locator(".map text:visible")
            .evaluateAll((labels) => labels.map((label) => label.getBoundingClientRect().height));
          assert.ok(Math.min(...heights) >= 10);
          await page.click("[data-do=zoom]");
        } while (
          !widths.has(await page.locator(".map svg").evaluate((svg) => svg.viewBox.baseVal.width))
        );
        assert.ok(Math.max(...widths) > 1.5 * Math.min(...widths));

        await page.locator(".map svg").press("End");
        assert.deepEqual(
          [
            ...new Set(
              await page
                .locator(".fallen .strength")
                .evaluateAll((all) => all.map((each) => getComputedStyle(each).pointerEvents)),
            ),
          ],
          ["none"],
        );
      },
      { viewport: { width: 390, height: 844 }, hasTouch: true },
    ));
}

test("flintloque: the map shows a shot, a hit and a shock at the step that tells of it", () =>
  visit(battles.flintloque, async (page) => {
    const { events } = jsonOf(battles.flintloque);
    const shot = events.findIndex((event) => event.type === "shot");
    await showEvent(page, shot - 1);
    assert.equal(await unit(page, events[shot].unit).locator(".loaded").count(), 1);
    await showEvent(page, shot);
    assert.equal(await unit(page, events[shot].unit).locator(".loaded").count(), 0);

    const hit = events.findIndex((event) => event.type === "steady" && event.hits > 0);
    await showEvent(page, hit - 1);
    assert.doesNotMatch(await stateOf(page, events[hit].unit), /hit/);
    await showEvent(page, hit);
    assert.match(await stateOf(page, events[hit].unit), /hit/);

    const shock = events.findIndex((event) => event.type === "shaken");
    await showEvent(page, shock);
    assert.equal(await unit(page, events[shock].units[0]).locator(".trouble").count(), 1);
    assert.match(await page.locator(".key").innerText(), /mounted\s+leader\s+loaded\s+Shaken/);
  }));

test("baroque: horse, foot and guns differ, a charge has its line, and the terms are explained", () =>
  visit(battles.baroque, async (page) => {
    const { events } = jsonOf(battles.baroque);
    for (const kind of ["horse", "foot", "gun"])
      assert.ok((await page.locator(`.map .symbol.${kind}`).count()) > 0);
    await showEvent(
      page,
      events.findIndex((event) => event.type === "move" && event.manner === "charge"),
    );
    assert.equal(await page.locator(".map .trail.charge.shown").count(), 1);
    await showEvent(
      page,
      events.findIndex((event) => event.type === "contact"),
    );
    assert.equal(await page.locator(".map .tracer.shown").count(), 1);
    assert.match(
      await page.locator(".stage").innerText(),
      /foot\s+horse\s+gun\s+general\s+disordered[^]*VBU is .* VD is .* U is /,
    );
  }));

test("states, goals, the score and a carried objective follow the battle", () => {
  const scenario = join(root, "tests/fixtures/chest.toml");
  const words = ["replay", "5 orc-line", "5 orc-line", "--scenario", scenario, "--practice", "0"];
  const { events, victory_points: points } = jsonOf(words);
  const first = (type) => events.findIndex((event) => event.type === type);
  return visit(words, async (page) => {
    const placeOf = (drawn) => drawn.evaluate((group) => group.style.transform);
    const chest = page.locator(".objective.movable");
    const scores = () => page.locator("[data-score]").allTextContents();
    assert.equal(await chest.textContent(), "Chest");
    assert.equal(await page.locator(".zone").count(), 3);
    assert.equal(await page.locator(".exit").textContent(), "exit: raiders");
    assert.equal(await page.locator(".unit.hiding").count(), 4);

    const blessed = events[first("state")].unit;
    await showEvent(page, first("state"));
    assert.equal(await unit(page, blessed).locator(".state").count(), 1);
    assert.match(await stateOf(page, blessed), /Blessed/);
    assert.deepEqual(await scores(), ["0 points", "0 points"]);
    const home = await placeOf(chest);

    const carrier = events[first("exit")].unit;
    await page.locator(".map svg").press("End");
    assert.equal(await placeOf(chest), await placeOf(unit(page, carrier)));
    assert.equal(await stateOf(page, carrier), "got away");
    assert.equal(await page.locator(".unit.away:not(.fallen)").count(), 1);
    assert.match(await page.locator('[data-left="0"]').textContent(), /^1 got away/);
    assert.deepEqual(await scores(), ["3 points", `${points[1]} points`]);
    assert.deepEqual(await page.locator(".goals .colour0 li b").allTextContents(), [
      "Met: 3 points.",
      "",
    ]);
    await page.keyboard.press("Home");
    assert.equal(await placeOf(chest), home);
  });
});
