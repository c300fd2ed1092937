// The platformer on a desktop: the keyboard, a gamepad, the toolbar, and a save that outlasts its tab.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { likeness, reference, runFrames, screen, until, withBrowser } from "./browser.js";

const BEST_SCORE = { x: 120, y: 222, width: 80, height: 10 };
const STARTING_PLACE = { x: 28, y: 172, width: 24, height: 22 };

/** @param {import("./browser.js").Page} page */
async function playUntilTitle(page) {
  const title = await reference("title");
  await page.getByRole("button", { name: "Play" }).click();
  await until(page, "the title shows", (now) => likeness(now, title) > 0.95);
  // The title reads the memory card for a second.
  await runFrames(page, 70);
}

/** @returns {Promise<number[]>} The card as the page has stored it. Runs in the page. */
function storedCard() {
  return new Promise((resolve) => {
    const opening = indexedDB.open("psxtask");
    opening.onsuccess = () => {
      const request = opening.result.transaction("cards").objectStore("cards").get("LANTERN");
      request.onsuccess = () => resolve([...(request.result ?? [])]);
    };
  });
}

await withBrowser({}, async (open) => {
  const page = await open();
  await page.getByRole("button", { name: "Play" }).waitFor();
  assert.equal(await page.title(), "Lantern Hollow");
  assert.equal(await page.evaluate(() => document.querySelector("progress")?.position), 1);
  await playUntilTitle(page);
  const first = await screen(page, "first-title.png");
  assert.equal(likeness(first, await reference("title"), BEST_SCORE), 1);

  const loudness = () => page.evaluate(() => window.loudness());
  await until(page, "the music plays", async () => (await loudness()) > 0.02);
  await page.getByRole("button", { name: "Sound" }).click();
  await page.waitForFunction(() => window.loudness() === 0);
  for (let check = 0; check < 4; ++check) {
    await runFrames(page, 3);
    assert.equal(await loudness(), 0);
  }

  const level = await reference("level");
  await page.keyboard.press("Enter");
  await until(page, "Enter starts the level", (now) => likeness(now, level) > 0.95);
  const isAtStart = (/** @type {import("pngjs").PNG} */ now) =>
    likeness(now, level, STARTING_PLACE) > 0.7;
  await until(page, "the fox stands at the start", isAtStart);
  await page.keyboard.down("ArrowRight");
  await until(page, "the fox runs off", (now) => !isAtStart(now));
  await page.keyboard.up("ArrowRight");

  // Running on with small hops takes a coin, and then loses every heart. That is a best score.
  await page.evaluate(() => {
    window.gamepadAt = (frame) => ({ axes: [1, 0], held: frame % 60 < 8 ? [0] : [] });
  });
  const FIRST_OF_A_FILE = 0x51;
  const hasSave = async () => (await page.evaluate(storedCard))[128] === FIRST_OF_A_FILE;
  await until(page, "the best score is saved", hasSave);
  await writeFile("card.mcd", new Uint8Array(await page.evaluate(storedCard)));
  await page.close();

  const nextDay = await open();
  await playUntilTitle(nextDay);
  assert.ok(likeness(await screen(nextDay, "second-title.png"), first, BEST_SCORE) < 1);

  await nextDay.getByRole("button", { name: "Controls" }).click();
  await nextDay.getByRole("dialog").getByText("Backspace").waitFor();
  await nextDay.keyboard.press("Escape");
  await nextDay.getByRole("button", { name: "Full screen" }).click();
  await nextDay.waitForFunction(() => document.fullscreenElement !== null);
});
