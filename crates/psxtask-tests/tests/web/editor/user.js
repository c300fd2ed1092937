// A user at the editor: what they click, and the files that they then expect.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** @typedef {import("playwright-core").Locator} Locator */

/** It only turns a hang into a failure. */
export const PATIENCE = Number(process.env.PATIENCE ?? 200_000);
const AXE = createRequire(import.meta.url).resolve("axe-core/axe.min.js");

export class User {
  /** The folder of the game that is open. */
  game = "";

  /**
   * @param {import("playwright-core").Page} page
   * @param {string} repository
   * @param {string} screenshots
   */
  constructor(page, repository, screenshots) {
    this.page = page;
    this.repository = repository;
    this.screenshots = screenshots;
  }

  /** @param {string} name */
  panel(name) {
    return this.page.locator(`[data-panel=${name}]:not([inert])`);
  }

  /** @param {string | RegExp} name */
  button(name, within = this.page.locator("body")) {
    return within.getByRole("button", { name, exact: true });
  }

  /** @param {string} name */
  actor(name) {
    return this.page.getByRole("treeitem", { name, exact: true });
  }

  /** @param {string} title */
  async tab(title) {
    await this.page.locator(".dv-tab").getByText(title, { exact: true }).click();
  }

  /** @param {string} text What to type in the list that is open, whose first match is taken. */
  async pick(text) {
    await this.page.locator("dialog [role=combobox]").fill(text);
    await this.page.keyboard.press("Enter");
  }

  /** @param {string} text */
  async answer(text) {
    await this.page.locator("dialog.question input").fill(text);
    await this.page.keyboard.press("Enter");
  }

  /** @param {string} label */
  async command(label) {
    await this.page.keyboard.press("Control+k");
    await this.pick(label);
  }

  /** @param {string} path From `assets`. */
  async open(path) {
    await this.page.keyboard.press("Control+p");
    await this.pick(path);
  }

  /**
   * @param {string} label
   * @param {string} text
   */
  async type(label, text, within = this.panel("inspector")) {
    const input = within.getByRole("textbox", { name: label, exact: true });
    await input.fill(text);
    await input.press("Enter");
  }

  /**
   * Drags from a share of an element's width and height, by some pixels.
   * @param {Locator} element
   * @param {[number, number]} from
   * @param {[number, number]} by
   * @param {"left" | "middle" | "right"} button
   */
  async drag(element, [across, down], [x, y], button = "left") {
    const box = await element.boundingBox();
    assert.ok(box);
    const [left, top] = [box.x + across * box.width, box.y + down * box.height];
    await this.page.mouse.move(left, top);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(left + x, top + y, { steps: 3 });
    await this.page.mouse.up({ button });
  }

  /** @param {string} path */
  read(path) {
    return readFile(join(this.game, path), "utf8").catch(() => "");
  }

  /**
   * Waits until a file matches, or until it does not, and the page has caught up.
   * @param {string} path
   * @param {RegExp} pattern
   */
  async expectFile(path, pattern, matches = true) {
    const holds = async () => pattern.test(await this.read(path)) === matches;
    await this.until(
      holds,
      async () => `${path} is not as ${pattern} says:\n${await this.read(path)}`,
    );
    await this.page.getByText("Saving…").waitFor({ state: "hidden" });
    return this.read(path);
  }

  /**
   * @param {() => Promise<boolean>} holds
   * @param {() => string | Promise<string>} failure
   */
  async until(holds, failure) {
    const end = Date.now() + PATIENCE;
    while (!(await holds())) {
      assert.ok(Date.now() < end, await failure());
      await sleep(100);
    }
  }

  /**
   * Waits until so many pixels of a console's frame pass a test.
   * @param {Locator} panel
   * @param {(red: number, green: number, blue: number) => boolean} test
   * @param {(count: number) => boolean} isEnough
   */
  async expectPixels(panel, test, isEnough) {
    const read = (/** @type {HTMLCanvasElement} */ canvas) => {
      const { data = [] } = canvas.getContext("2d")?.getImageData(0, 0, 320, 240) ?? {};
      // Every other pixel of every other row is plenty.
      return Array.from({ length: 160 * 120 }, (_, at) => {
        const start = 8 * (320 * Math.floor(at / 160) + (at % 160));
        return [...data.slice(start, start + 3)].reduce((color, part) => color * 256 + part);
      });
    };
    const count = async () => {
      const colors = await panel.locator(".glass canvas").evaluate(read);
      return (
        4 * colors.filter((color) => test(color >> 16, (color >> 8) & 255, color & 255)).length
      );
    };
    await this.until(
      async () => isEnough(await count()),
      async () => `${await count()} pixels pass ${test}`,
    );
  }

  /** @param {string} name Keeps a screenshot, in which axe-core must find nothing serious. */
  async look(name) {
    await this.page.screenshot({ path: join(this.screenshots, `${name}.png`) });
    if (!(await this.page.evaluate("'axe' in window")))
      await this.page.evaluate(await readFile(AXE, "utf8"));
    /** @type {import("axe-core").AxeResults} */
    const { violations } = await this.page.evaluate("axe.run({ resultTypes: ['violations'] })");
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    assert.deepEqual(
      serious.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`),
      ),
      [],
    );
  }
}
