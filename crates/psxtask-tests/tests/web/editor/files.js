// The start page, the content browser, the code editor and the settings.

import assert from "node:assert/strict";
import { readFile, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";

/** @typedef {import("./user.js").User} User */

const [MAIN, CUBE] = ["assets/scenes/main.toml", "assets/scripts/Cube.lua"];

/** @param {User} user */
export async function startAGame(user) {
  await user.page.getByRole("textbox", { name: "The new game's folder" }).fill(user.game);
  await user.look("start");
  await user.button("Create").click();
  await user.actor("cube").waitFor();
}

/** @param {User} user */
export async function importAndMove(user) {
  const { page } = user;
  const model = await readFile(
    join(user.repository, "crates/psxtask-assets/src/mesh/tests/blender/figure.glb"),
  );
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const dropped = new DataTransfer();
      dropped.items.add(new File([new Uint8Array(bytes)], "a figure.glb"));
      return dropped;
    },
    [...model],
  );
  await user.panel("content").locator(".tiles").dispatchEvent("drop", { dataTransfer });
  await user.button("a figure.glb").locator("img").waitFor();
  assert.deepEqual(await readFile(join(user.game, "assets/a figure.glb")), model);

  await user.type("Scale", "0.5");
  await user.expectFile("assets/a figure.glb.toml", /^scale = 0.5\n$/);
  await user.button("a figure.glb").dragTo(user.panel("scene").locator(".viewport canvas"));
  await user.expectFile(MAIN, /mesh = "assets\/a figure.glb"/);
  await user.button("a figure.glb", user.panel("content")).press("F2");
  await user.answer("models/hero.glb");
  await user.expectFile(MAIN, /mesh = "assets\/models\/hero.glb"/);
  await user.expectFile("assets/models/hero.glb.toml", /scale/);

  await user.button("models").dblclick();
  await user.button("hero.glb", user.panel("content")).click();
  await user
    .panel("inspector")
    .getByText(/\d+ triangles/)
    .waitFor();
  await user.look("content");
  await page.keyboard.press("Delete");
  await page.getByRole("alert").getByText(MAIN).waitFor();
  await user.button("Dismiss").last().click();
}

/** @param {User} user */
export async function writeAScript(user) {
  const { page } = user;
  const windows = `\ufeff${(await user.read(CUBE)).replaceAll("\n", "\r\n")}`;
  await writeFile(
    join(user.game, CUBE),
    windows.replace("Cube.speed = 2.0", "Cube.speed = 2.0\r\nCube.spin = 1"),
  );
  await user.tab("Problems");
  await user
    .panel("problems")
    .getByRole("button", { name: `${CUBE}:8` })
    .click();
  await user.panel("code").locator(".cm-activeLine").getByText("Cube.spin = 1").waitFor();
  await user.panel("code").locator(".cm-lintRange-error").waitFor();
  await user.look("code");

  await page.keyboard.press("Home");
  await page.keyboard.press("Shift+End");
  await page.keyboard.insertText("Cube.laps = 0");
  await user.panel("code").locator(".cm-lintRange-error").waitFor({ state: "detached" });
  await page.keyboard.press("Control+s");
  assert.equal(
    await user.expectFile(CUBE, /laps/),
    windows.replace("Cube.speed = 2.0", "Cube.speed = 2.0\r\nCube.laps = 0"),
  );
  await user.panel("problems").getByText("There are no problems").waitFor();

  await page.keyboard.insertText(" -- mine");
  await writeFile(join(user.game, CUBE), windows);
  await user.panel("code").getByText("changed outside the editor").waitFor();
  await page.keyboard.press("Control+s");
  await page.getByRole("alert").getByText("is not overwritten").waitFor();
  assert.equal(await user.read(CUBE), windows);
  await user.button("Dismiss").last().click();
  await user.button("Take that version").click();
  await page.getByText("Saved", { exact: true }).waitFor();

  const lines = user.panel("code").locator(".cm-line");
  await lines.nth(10).click();
  await page.keyboard.type("self.sp");
  await page.getByRole("option", { name: /^spin/ }).waitFor();
  await user.look("completion");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.press("Delete");
  await lines.nth(4).click();
  await page.keyboard.press("Home");
  await page.keyboard.press("Control+ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("F2");
  await user.answer("turn");
  await user.expectFile(MAIN, /turn = 60/);
  await lines.getByText("Cube.turn").waitFor();
  await user.button("Undo").click();
  await user.expectFile(MAIN, /spin = 60/);
  assert.equal(await user.read(CUBE), windows);
}

/** @param {User} user */
export async function changeSettings(user) {
  await user.command("Game settings");
  await user.page.getByRole("combobox", { name: "Frame rate" }).selectOption("30");
  await user.type("Title", 'A "game"');
  await user.expectFile(
    "Cargo.toml",
    /\[package.metadata.psx\][^[]*frame_rate = 30\ntitle = 'A "game"'\n/,
  );
  await user.look("settings");
}

/** @param {User} user */
export async function keepTheLayout(user) {
  const { page } = user;
  const tab = () => page.locator(".dv-tab").getByText("Console", { exact: true });
  await tab().dragTo(page.locator(".dv-tab").getByText("Inspector"));
  const box = await tab().boundingBox();
  assert.ok(box && box.y < 100);
  const isKept = async () => {
    await page.reload();
    return ((await tab().boundingBox())?.y ?? 720) < 100;
  };
  await page.waitForTimeout(200);
  await user.until(isKept, () => "the layout was forgotten");
  await user.command("Reset the layout");
}

/** @param {User} user */
export async function refuseBadRequests(user) {
  await writeFile("outside.txt", "not the game's");
  await symlink("../../outside.txt", join(user.game, "assets/link.png"));
  const write = (/** @type {string} */ path) => ({
    method: "apply",
    label: "",
    commands: [{ command: "write", path, contents: { text: "" } }],
  });
  const requests = [
    ...["../outside.txt", "assets/../../outside.txt", "assets/link.png", "src/lib.rs"].map(
      (path) => ({ method: "read", path }),
    ),
    { method: "asset", key: { kind: "Texture", path: "assets/link.png" } },
    write("../new.txt"),
    write("build.rs"),
    { method: "nonsense" },
  ];
  const answers = await user.page.evaluate(async (requests) => {
    const socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
    await new Promise((resolve) => socket.addEventListener("open", resolve));
    socket.send("{ not JSON");
    const answers = [];
    for (const [index, request] of [...requests, { method: "files" }].entries()) {
      socket.send(JSON.stringify({ ...request, id: index + 1 }));
      answers.push(
        await new Promise((resolve) =>
          socket.addEventListener("message", ({ data }) => {
            const message = typeof data === "string" ? JSON.parse(data) : {};
            if (message.id === index + 1) resolve("error" in message);
          }),
        ),
      );
    }
    return answers;
  }, requests);
  assert.deepEqual(answers, [...requests.map(() => true), false]);
}
