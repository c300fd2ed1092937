// Placing actors, in 3D, in 2D and in an interface.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";

/** @typedef {import("./user.js").User} User */

const MAIN = "assets/scenes/main.toml";

/** @param {User} user */
export async function placeActors(user) {
  const { page } = user;
  const view = user.panel("scene").locator(".viewport canvas");
  const selected = () =>
    page
      .locator("[role=treeitem][aria-selected=true]")
      .evaluateAll((all) => all.map((it) => it.ariaLabel));
  const original = `# Mine.\n${await user.read(MAIN)}`.replace(
    'name = "camera"',
    'name = "<b>eye</b>"',
  );
  await writeFile(join(user.game, MAIN), original);
  await user.actor("<b>eye</b>").getByText("<b>eye</b>").waitFor();

  await user.actor("cube").dblclick();
  await user.type("Spin", "30");
  assert.equal(
    await user.expectFile(MAIN, /spin = 30/),
    original.replace("spin = 60", "spin = 30"),
  );
  await user.type("Spin", "1e9");
  await page.getByRole("alert").getByText("outside the range of Fixed").waitFor();
  await user.button("Dismiss").click();
  await user.button("Reset Spin").click();
  await user.expectFile(MAIN, /spin/, false);
  assert.equal(await page.getByRole("textbox", { name: "Spin", exact: true }).inputValue(), "90");

  // The cube is framed, so the middle of the view is the middle of its gizmo.
  await user.button("Snap").click();
  await user.drag(view, [0.5, 0.5], [130, 0]);
  const [, x = "", z = ""] =
    (await user.expectFile(MAIN, /name = "cube"\n(?:.+\n)*position/)).match(
      /position = \[(\S+), 0, (\S+)\]\n\n.*\n.*Mesh/,
    ) ?? [];
  assert.ok(Number(x) > 0 && (Number(x) * 2) % 1 === 0 && Number(z) <= 0, `${x} ${z}`);
  await user.button("Snap").click();
  for (const gone of [/position = \[\d.*\n\n.*\n.*Mesh/, /^$/, /spin = 30/]) {
    await view.press("Control+z");
    await page.getByText("Saving…").waitFor({ state: "hidden" });
    await user.expectFile(MAIN, gone, false);
  }
  await user.until(
    async () => (await user.read(MAIN)) === original,
    () => user.read(MAIN),
  );

  await view.click({ position: { x: 10, y: 10 } });
  assert.deepEqual(await selected(), []);
  await view.click();
  assert.deepEqual(await selected(), ["cube"]);

  await user.button("Add an actor").click();
  await user.pick("Mesh");
  await user.actor("mesh").waitFor();
  await user.type("Name", "floor");
  await user.actor("floor").waitFor();
  for (const [label, value] of Object.entries({
    "Position x": 0,
    "Position y": -2,
    "Position z": 0,
    "Scale x": 8,
    "Scale z": 8,
    "Color r": 0.3,
  })) {
    await user.type(label, String(value));
    await page.getByText("Saving…").waitFor({ state: "hidden" });
  }
  await user.button("Add a component").click();
  await user.pick("BoxCollider");
  await user.expectFile(
    MAIN,
    /position = \[0, -2, 0\]\nscale = \[8, 1, 8\]\n[\s\S]*class = "BoxCollider"/,
  );

  await user.actor("cube").click();
  await page.keyboard.press("Control+d");
  await user.actor("cube2").waitFor();
  await user.type("Rotation x", "0");
  await user.type("Position x", "2");
  await user.expectFile(MAIN, /position = \[2, 0, 0\]/);
  await view.press("PageDown");
  // The floor's top is at -1.5, and half of the cube is below its middle.
  await user.expectFile(MAIN, /position = \[2, -1, 0\]/);

  await view.click({ position: { x: 10, y: 10 } });
  await view.press("f");
  await user.drag(view, [0.02, 0.02], [700, 420]);
  assert.deepEqual(await selected(), ["<b>eye</b>", "cube", "floor", "cube2"]);
  await user.actor("cube").click();
  await user.actor("cube2").click({ modifiers: ["Control"] });
  await user.type("Speed", "3");
  await user.expectFile(MAIN, /speed = 3[\s\S]*speed = 3/);
  await user.look("scene");

  await user.actor("<b>eye</b>").click();
  await user.drag(view, [0.1, 0.1], [40, 10], "middle");
  await user.button("Align to view").click();
  await user.expectFile(MAIN, /position = \[0, 0, 4\]/, false);
  await user.button("Look through").click();
  await user.look("camera");
  await user.button("Look through").click();
  await user.button("Undo").click();
  await user.expectFile(MAIN, /position = \[0, 0, 4\]/);
}

/** @param {User} user */
export async function makeAPrefab(user) {
  const { page } = user;
  const prefab = "assets/prefabs/Pair.toml";
  await user.actor("cube2").click();
  await page.keyboard.press("Control+c");
  await user.until(
    () => page.evaluate(async () => (await navigator.clipboard.readText()).includes("cube2")),
    () => "nothing was copied",
  );
  await page.keyboard.press("Control+v");
  await user.actor("cube3").waitFor();
  await user.type("Position y", "0.5");
  await user.expectFile(MAIN, /\[2, 0.5, 0\]/);
  await user.actor("cube3").dragTo(user.actor("cube2"));
  await user.expectFile(MAIN, /position = \[0, 1.5, 0\][\s\S]*inside = "cube2"/);

  await user.actor("cube2").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Make a prefab" }).click();
  await user.answer("Pair");
  await user.expectFile(prefab, /^extends = "Cube"[\s\S]*\[\[child\]\]\nname = "cube3"/);
  await user.open("Pair");
  await user.actor("cube3").click();
  await user.type("Spin", "-45");
  await user.expectFile(prefab, /spin = -45/);
  await user.open("scenes/main");
  await user.actor("cube2.cube3").click();
  await user.panel("inspector").getByText("Spin", { exact: true }).hover();
  await user.panel("inspector").getByText(`Inherited from ${prefab}`).waitFor();
  await page.getByRole("searchbox", { name: "Search the actors" }).fill("boxcoll");
  assert.equal(await page.getByRole("treeitem").count(), 1);
  await page.getByRole("searchbox", { name: "Search the actors" }).fill("");
}

/** @param {User} user */
export async function editAPlatformer(user) {
  const { page } = user;
  await user.command("Close the game");
  await page.getByRole("button", { name: /my game/ }).waitFor();
  await page.getByRole("textbox", { name: "A game's folder", exact: true }).fill("game");
  await user.button("Open").click();
  user.game = "game";

  await user.actor("logo").click();
  const before = await user.read("assets/scenes/title.toml");
  await user.expectPixels(
    user.panel("scene"),
    (red, green, blue) => red + green + blue > 300,
    (count) => count > 2000,
  );
  const [logo, glass] = [
    user.panel("scene").locator("[data-rect=logo]"),
    user.panel("scene").locator(".glass"),
  ];
  const pixel = ((await glass.boundingBox())?.width ?? 0) / 320;
  await user.drag(logo, [0.5, 0.5], [10 * pixel, 5 * pixel]);
  assert.equal(
    await user.expectFile("assets/scenes/title.toml", /\[66, 29\]/),
    before.replace("[56, 24]", "[66, 29]"),
  );
  await user.look("interface");

  await user.open("scenes/meadow");
  await user.tab("Content");
  await user.button("prefabs", user.panel("content")).dblclick();
  await user.button("Spring.toml").dragTo(user.panel("scene").locator(".viewport canvas"));
  await user.expectFile(
    "assets/scenes/meadow.toml",
    /name = "spring"\nclass = "Spring"\nposition = \[\d+, \d+\]\n$/,
  );
  await user.panel("scene").locator(".viewport canvas").press("f");
  await user.button("assets", user.panel("content")).click();
  await user.button("maps", user.panel("content")).dblclick();
  await user.button("meadow.tmx").locator("img").waitFor();
  await user.look("2d");
}
