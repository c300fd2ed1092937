// A PAL game with an awkward title, in a browser that stores nothing.

import assert from "node:assert/strict";
import { likeness, reference, until, withBrowser } from "./browser.js";

await withBrowser({}, async (open) => {
  const page = await open();
  const title = '<b>"R&amp;D" {{x}}</title>';
  assert.equal(await page.title(), title);
  assert.equal(await page.locator("h1").textContent(), title);

  await page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  await page.getByRole("button", { name: "Play" }).waitFor();
  await page.reload();
  await page.getByRole("button", { name: "Play" }).click();
  const box = await page.locator("canvas").boundingBox();
  assert.deepEqual([box?.width, box?.height], [320, 200]);

  // With square pixels again, it compares with the other emulator's screenshot.
  await page.evaluate(() => document.body.style.setProperty("--aspect", "4 / 3"));
  const cube = await reference("cube");
  const middle = { x: 120, y: 80, width: 80, height: 80 };
  await until(page, "the cube shows", (now) => likeness(now, cube, middle) > 0.9);
});
