// What runs on the console: the game, and the previews.

import assert from "node:assert/strict";

/** @typedef {import("./user.js").User} User */
/** @typedef {(red: number, green: number, blue: number) => boolean} Test */

/** @type {Test} */
const isOrange = (red, green, blue) => red > 60 && red > 1.4 * green && green > 2 * blue;
/** @type {Test} */
const isGreen = (red, green, blue) => green > 60 && green > 3 * red && green > 3 * blue;

/** @param {User} user */
export async function playAndReload(user) {
  const { page } = user;
  const [game, inspector] = [user.panel("game"), user.panel("inspector")];
  const shown = async (/** @type {string} */ name) =>
    Number(await inspector.getByRole("textbox", { name, exact: true }).inputValue());
  await page.evaluate(() => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (time) {
      document.body.dataset.sounded = "true";
      start.call(this, time);
    };
  });
  await user.button("Play this scene").click();
  await user.expectPixels(game, isOrange, (count) => count > 1000);
  await page.locator("[data-sounded]").waitFor();
  await user.actor("counter").click();
  await user.until(
    async () => (await shown("Count")) === 7,
    () => "the Blueprint did not run",
  );

  await user.actor("cube").click();
  await game.locator("canvas").focus();
  await page.keyboard.down("ArrowLeft");
  await user.until(
    async () => (await shown("Position x")) < 0,
    () => "the key did not move the cube",
  );
  await page.keyboard.up("ArrowLeft");
  await user.button("Pause").click();
  const tickOf = async () => Number((await game.getByText("paused").innerText()).match(/\d+/));
  const tick = await tickOf();
  await user.button("Step one tick").click();
  await game.getByText(`tick ${tick + 1}, paused`).waitFor();

  const file = await user.read("assets/scenes/main.toml");
  await user.type("Position x", "-1");
  await user.until(
    async () => (await shown("Position x")) === -1,
    () => "the live value was not set",
  );
  assert.equal(await user.read("assets/scenes/main.toml"), file);
  await user.look("game");

  await user.button("Live").click();
  await inspector.getByLabel("Color", { exact: true }).fill("#00ff00");
  await user.expectPixels(game, isGreen, (count) => count > 1000);
  assert.equal(await tickOf(), tick + 1);
  await user.button("Stop").click();
}

/** @param {User} user */
export async function editATimeline(user) {
  const [panel, file] = [user.panel("timeline"), "assets/timelines/rise.toml"];
  await user.command("New timeline");
  await user.answer("rise");
  await user.pick("Cube");
  await user.button("Track").click();
  await user.pick("position.y");
  await user.expectFile(file, /property = "position.y"\nkeys = \[\[0, 0\]\]/);
  const ruler = panel.getByRole("slider", { name: "Time" });
  await ruler.click();
  await user.button("Key").click();
  await user.expectFile(file, /keys = \[\[0, 0\], \[1, 0\]\]/);
  await user.type("Value", "20", panel);
  await panel.getByRole("combobox", { name: "Ease" }).selectOption("smooth");
  await user.button("Marker").click();
  await user.answer("destroy");
  await user.expectFile(
    file,
    /\[1, 20\]\]\nease = "smooth"\n\n\[\[marker\]\]\nevent = "destroy"\ntime = 1\n/,
  );
  await user.drag(panel.locator(".marker"), [0.5, 0.5], [60, 0]);
  await user.expectFile(file, /time = 1\.\d+/);

  /** @type {Test} */
  const isLit = (red) => red > 100;
  await ruler.click({ position: { x: 1, y: 5 } });
  await user.expectPixels(panel, isLit, (count) => count > 300);
  await user.look("timeline");
  await ruler.click();
  await user.expectPixels(panel, isLit, (count) => count === 0);
}

/** @param {User} user */
export async function editAnEffect(user) {
  const panel = user.panel("particles");
  await user.command("New particle effect");
  await user.answer("fire");
  await user.expectPixels(panel, isOrange, (count) => count > 20);
  await user.type("Speed most", "3", panel);
  await panel.getByLabel("Color", { exact: true }).fill("#00ff00");
  await user.expectFile(
    "assets/effects/fire.toml",
    /speed = \[1.5, 3\]\nsize = 0.15\ncolor = \[0, 1, 0\]/,
  );
  await user.expectPixels(panel, isGreen, (count) => count > 20);
  await user.look("particles");
}

/** @param {User} user */
export async function watchAClip(user) {
  await user.tab("Scene");
  await user.open("hero.glb");
  await user.page.getByRole("combobox", { name: "Clip", exact: true }).selectOption({ index: 1 });
  await user.expectPixels(
    user.panel("inspector"),
    (red, green, blue) => red + green + blue > 200,
    (count) => count > 500,
  );
  await user.look("clip");
  await user.actor("cube").click();
}

/** @param {User} user */
export async function readBudgets(user) {
  await user.tab("Budgets");
  await user.page.getByRole("meter", { name: "main RAM" }).waitFor();
  await user.button("Play with the profiler").click();
  await user.until(
    async () => (await user.panel("budgets").getByText(/%$/).count()) > 0,
    () => "the frame has no stages",
  );
  await user.look("budgets");
  await user.button("Stop").click();

  await user.tab("Build graph");
  await user.page.getByRole("searchbox", { name: "Search the tasks" }).fill("read scene main");
  await user
    .panel("graph")
    .getByText(/main.toml changed|has not run before/)
    .first()
    .waitFor();
  await user.look("graph");

  await user.button("Export").click();
  await user.page.getByRole("menuitem", { name: "disc" }).click();
  await user.tab("Console");
  await user.panel("console").getByText("Exported to").waitFor();
  await user.expectFile("target/psx/my-game/export/disc/my-game.cue", /TRACK 01 MODE2\/2352/);
  await user.look("console");
}
