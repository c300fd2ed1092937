// The shooter on a phone: 3D, sound and the touch controls.

import assert from "node:assert/strict";
import { holdFrames, likeness, reference, runFrames, until, withBrowser } from "./browser.js";

await withBrowser({ hasTouch: true }, async (open) => {
  const page = await open();
  await page.getByRole("button", { name: "Play" }).tap();
  const title = await reference("title");
  const logo = { x: 48, y: 22, width: 224, height: 88 };
  await until(page, "the title shows", (now) => likeness(now, title, logo) > 0.8);
  await until(page, "the music plays", () => page.evaluate(() => window.loudness() > 0.02));
  // The title reads the memory card for a second.
  await runFrames(page, 70);

  const level = await reference("level");
  await holdFrames(page);
  await page.locator("[data-button=Start]").tap();
  // The two emulators pick neighbouring texels in about a seventh of this scene.
  await until(page, "Start begins the level", (now) => likeness(now, level) > 0.8);
  await page.screenshot({ path: "phone.png" });

  // Playwright can only tap.
  const touchScreen = await page.context().newCDPSession(page);
  const touchPoints = [];
  for (const [id, name] of ["Left", "Square"].entries()) {
    const box = await page.locator(`[data-button=${name}]`).boundingBox();
    assert.ok(box);
    touchPoints.push({ id, x: box.x + box.width / 2, y: box.y + box.height / 2 });
  }
  await touchScreen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  const turned = await reference("turned");
  await until(page, "the view turns left", (now) => likeness(now, turned) > likeness(now, level));
  assert.deepEqual(await page.locator(".held").count(), 2);
  await touchScreen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await runFrames(page, 2);
  await page.locator(".held").first().waitFor({ state: "detached" });
});
