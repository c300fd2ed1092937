// Breakpoints in a Blueprint and in a script, and going back in time.

import assert from "node:assert/strict";

/** @param {import("./user.js").User} user */
export async function stopAndGoBack(user) {
  const { page } = user;
  const [panel, code, canvas] = [
    user.panel("debugger"),
    user.panel("code"),
    user.panel("blueprint"),
  ];
  const evaluate = async (/** @type {string} */ lua) => {
    const answers = panel.getByRole("log").locator("div");
    const count = await answers.count();
    await user.type("Lua to run", lua, panel);
    return answers.nth(count + 1).innerText();
  };
  await user.open("Counter");
  await canvas.locator('[data-id="set_count"] .head').click();
  await page.keyboard.press("F9");
  await canvas.locator(".node.breakpoint").waitFor();
  await user.open("Cube.lua");
  await code.locator(".breakpoints .cm-gutterElement").nth(9).click({ button: "right" });
  await user.answer("self.rotation.y > 29.5");

  await user.button("Play").click();
  await canvas.locator('[data-id="set_count"] .stopped').waitFor();
  assert.deepEqual([await evaluate("self.count"), await evaluate("self.bonus * 2")], ["0", "8"]);
  await user.button("Cycles").click();
  await canvas.locator(".lit").first().waitFor({ state: "attached" });
  await user.look("debug-blueprint");

  // The cube turns by a degree a tick.
  await user.button("Continue").click();
  await code.locator(".stopped", { hasText: "self.rotation.y =" }).waitFor();
  await panel.getByText("on tick 31").waitFor();
  await code.locator("[data-cycles]").first().waitFor();
  await user.button(/^self/, panel).click();
  await user.type("speed", "5", panel);
  await user.look("debug");
  assert.equal(Number(await evaluate("self.speed")), 5);
  await user.button("Step over").click();
  await code.locator(".stopped", { hasNotText: "self.rotation.y =" }).waitFor();
  await user.button("Step back").click();
  await code.locator(".stopped", { hasText: "self.rotation.y =" }).waitFor();

  await panel.getByRole("slider", { name: "Tick" }).fill("12");
  await panel.getByText("after tick 12").waitFor();
  await user.actor("counter").click();
  await user.button("What last changed Count?").click();
  await canvas.locator('[data-id="set_count"] .stopped').waitFor();

  await panel.getByRole("slider", { name: "Tick" }).fill("5");
  await panel.getByText("after tick 5").waitFor();
  await user.button("Replay edits").click();
  await user.type("add a", "30", canvas);
  await panel.getByText(/counter.*count.*7.*34/).waitFor();
  await user.button("Stop").click();
  await user.type("add a", "3", canvas);
  await user.expectFile("assets/blueprints/Counter.toml", /a = 3,/);
}
