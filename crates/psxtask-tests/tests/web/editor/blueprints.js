// A class that is drawn, and placed.

import assert from "node:assert/strict";

const FILE = "assets/blueprints/Counter.toml";

/** @param {import("./user.js").User} user */
export async function drawAGraph(user) {
  const { page } = user;
  const panel = user.panel("blueprint");
  const node = (/** @type {string} */ name) =>
    panel.locator(`.react-flow__node[data-id="${name}"]`);
  const pin = (/** @type {string} */ name, /** @type {string} */ id) =>
    node(name).locator(`[data-handleid^="${id}"]`);
  await user.command("New Blueprint");
  await user.answer("Counter");
  await user.pick("Actor3D");
  await node("entry").waitFor();

  await user.button("Add a variable").click();
  await user.answer("count");
  await user.pick("Int32");
  await user.expectFile(FILE, /count = \{ type = "Int32"/);
  await user.drag(node("entry"), [0.5, 0.3], [-200, -100]);
  await user.expectFile(FILE, /\[layout.begin_play\]/);

  await user.drag(pin("entry", "exit"), [0.5, 0.5], [180, 0]);
  await user.pick("set count");
  const [, setter = ""] =
    (await user.expectFile(FILE, /node = "set", name = "count"/)).match(
      /entry = \{ next = "(\w+)"/,
    ) ?? [];
  await user.drag(pin(setter, "input:value"), [0.5, 0.5], [-60, 90]);
  await user.pick("add");
  await user.expectFile(FILE, /value = \{ from = "add" \}/);
  await node("add").locator(".fault").first().waitFor();
  await user.type("add a", "3", panel);
  await user.expectFile(FILE, /a = 3/);
  await user.type("add b", "4", panel);
  await node("add").locator(".fault").first().waitFor({ state: "detached" });

  await node("add").locator('[data-end^="input:b"] > span').first().click({ button: "right" });
  await page.getByRole("menuitem", { name: "Promote b" }).click();
  await user.answer("bonus");
  await user.expectFile(
    FILE,
    /bonus = \{ type = "Int32", default = 4 \}[\s\S]*b = \{ from = "bonus" \}/,
  );

  await node("bonus").locator(".head").click();
  await page.keyboard.press("Control+c");
  await page.keyboard.press("Control+v");
  await user.expectFile(FILE, /bonus_?2 = \{ node = "get"/);
  await page.keyboard.press("Delete");
  await user.expectFile(FILE, /bonus_?2/, false);
  await user.button("Tidy").click();
  await page.getByText("Saving…").waitFor({ state: "hidden" });
  await page.waitForTimeout(300);
  await node("add").locator(".head").click();
  await page.keyboard.press("c");
  await user.answer("Three and a bonus");
  await user.expectFile(FILE, /text = "Three and a bonus"/);
  await user.button("Lua").click();
  await panel.getByText("self.count = 3 + self.bonus").waitFor();
  await user.look("blueprint");

  await user.button("Add an actor").click();
  await user.pick("Counter");
  await user.actor("counter").waitFor();
  assert.equal(
    await user.panel("inspector").getByRole("textbox", { name: "Bonus" }).inputValue(),
    "4",
  );
}
