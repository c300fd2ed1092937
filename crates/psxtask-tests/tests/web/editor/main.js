// Users' jobs, one after another in one tab. It runs in a folder whose `game` is the platformer.

import assert from "node:assert/strict";
import { join } from "node:path";
import { launch } from "../browser.js";
import * as blueprints from "./blueprints.js";
import * as debugging from "./debugging.js";
import * as files from "./files.js";
import * as playing from "./playing.js";
import * as scenes from "./scenes.js";
import { PATIENCE, User } from "./user.js";

const [url = "", repository = "", screenshots = "", only = ""] = process.argv.slice(2);

const JOBS = [
  files.startAGame,
  scenes.placeActors,
  scenes.makeAPrefab,
  files.importAndMove,
  files.writeAScript,
  files.changeSettings,
  blueprints.drawAGraph,
  playing.playAndReload,
  debugging.stopAndGoBack,
  playing.editATimeline,
  playing.editAnEffect,
  playing.watchAClip,
  playing.readBudgets,
  files.keepTheLayout,
  scenes.editAPlatformer,
  files.refuseBadRequests,
];

const browser = await launch();
const context = await browser.newContext({
  viewport: { width: 1280, height: 720 },
  permissions: ["clipboard-read", "clipboard-write"],
});
const page = await context.newPage();
/** @type {string[]} */
const problems = [];
context.setDefaultTimeout(PATIENCE);
context.on("request", (request) => {
  if (!request.url().startsWith(new URL(url).origin))
    problems.push(`a request for ${request.url()}`);
});
context.on("weberror", (failure) => problems.push(String(failure.error().stack)));
context.on("console", (message) => message.type() === "error" && problems.push(message.text()));
try {
  await page.goto(url);
  const user = Object.assign(new User(page, repository, screenshots), { game: "my game" });
  for (const job of JOBS.filter(({ name }) => name.match(only))) {
    console.log(job.name);
    await job(user);
    assert.deepEqual(problems, []);
  }
} catch (error) {
  await page.screenshot({ path: join(screenshots, "failure.png") });
  console.error(problems);
  throw error;
} finally {
  await browser.close();
}
