// A visitor's browser, and a static host that serves one export below a path.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {{ x: number, y: number, width: number, height: number }} Area */

/** It only turns a hang into a failure. */
const PATIENCE = 400_000;
const PATH = "/games/ours/";
/** @type {Record<string, string>} All that a modest host knows. */
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };
const WHOLE_SCREEN = { x: 0, y: 0, width: 320, height: 240 };

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? "chromium",
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    timeout: PATIENCE,
  });
}

/**
 * Opens the export in `site/`, and runs `visit`. The page may neither fail nor leave its folder.
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {(open: () => Promise<Page>) => Promise<void>} visit `open` loads the page in a new tab.
 */
export async function withBrowser(options, visit) {
  const server = createServer(async (request, response) => {
    const name = request.url?.slice(PATH.length) || "index.html";
    const body = await readFile(join("site", name)).catch(() => undefined);
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const folder = `http://127.0.0.1:${port}${PATH}`;

  const browser = await launch();
  /** @type {string[]} */
  const problems = [];
  try {
    // This width gives the canvas one pixel for each of the console's.
    const context = await browser.newContext({ viewport: { width: 320, height: 600 }, ...options });
    context.setDefaultTimeout(PATIENCE);
    context.on("request", (request) => {
      if (!request.url().startsWith(folder)) problems.push(`a request for ${request.url()}`);
    });
    context.on("weberror", (failure) => problems.push(String(failure.error())));
    context.on("console", (message) => {
      if (message.type() === "error") problems.push(message.text());
    });
    await context.addInitScript(addInstruments);
    await visit(async () => {
      const page = await context.newPage();
      await page.goto(folder);
      return page;
    });
  } finally {
    await browser.close();
    server.close();
    assert.deepEqual(problems, []);
  }
}

/** Runs in the page: listens to what reaches the speakers, holds frames, and plugs in a gamepad. */
function addInstruments() {
  const samples = new Float32Array(2048);
  window.loudness = () => 0;
  window.AudioContext = class extends AudioContext {
    #speakers = new AnalyserNode(this);

    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      this.#speakers.connect(super.destination);
      window.loudness = () => {
        this.#speakers.getFloatTimeDomainData(samples);
        return Math.max(...samples);
      };
    }

    /** @override */
    get destination() {
      return /** @type {AudioDestinationNode} */ (/** @type {AudioNode} */ (this.#speakers));
    }
  };

  const requestFrame = window.requestAnimationFrame.bind(window);
  window.lastFrame = Infinity;
  window.requestAnimationFrame = (callback) =>
    requestFrame((time) =>
      window.frame < window.lastFrame ? callback(time) : window.requestAnimationFrame(callback),
    );

  window.frame = 0;
  window.gamepadAt = () => ({});
  navigator.getGamepads = () => {
    const { held = [], axes = [] } = window.gamepadAt(window.frame++);
    const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: held.includes(index) }));
    return [null, /** @type {Gamepad} */ (/** @type {unknown} */ ({ buttons, axes }))];
  };
}

/**
 * Waits for the console to run so many more video frames.
 * @param {Page} page
 * @param {number} count
 */
export async function runFrames(page, count) {
  const end = await page.evaluate((more) => {
    window.lastFrame = Math.max(window.lastFrame, window.frame + more);
    return window.frame + more;
  }, count);
  await page.waitForFunction((last) => window.frame >= last, end, { polling: 20 });
}

/**
 * From now on the console runs only for `runFrames`, so that a slow screenshot misses nothing.
 * @param {Page} page
 */
export async function holdFrames(page) {
  await page.evaluate(() => {
    window.lastFrame = window.frame;
  });
}

/**
 * Tries something every few video frames until it holds, for at most two minutes of the console's
 * time. The screen is kept in `last.png`.
 * @param {Page} page
 * @param {string} what
 * @param {(screen: PNG) => boolean | Promise<boolean>} holds
 */
export async function until(page, what, holds) {
  const last = 120 * 60 + (await page.evaluate(() => window.frame));
  while (!(await holds(await screen(page, "last.png")))) {
    assert.ok((await page.evaluate(() => window.frame)) < last, `it never happened that ${what}`);
    await runFrames(page, 15);
  }
}

/**
 * @param {Page} page
 * @param {string} path Where to keep it.
 */
export async function screen(page, path) {
  const clip = await page.locator("canvas").boundingBox();
  assert.ok(clip);
  return PNG.sync.read(await page.screenshot({ path, clip }));
}

/** @param {string} name A screenshot that Beetle PSX made of the same game. */
export async function reference(name) {
  return PNG.sync.read(await readFile(`${name}.png`));
}

/**
 * The share of an area's pixels that two screens agree on, give or take dithering.
 * @param {PNG} a
 * @param {PNG} b
 * @param {Area} area
 */
export function likeness(a, b, { x, y, width, height } = WHOLE_SCREEN) {
  assert.deepEqual([a.width, b.width], [320, 320]);
  let alike = 0;
  for (let index = 0; index < width * height; ++index) {
    const at = 4 * (320 * (y + Math.floor(index / width)) + x + (index % width));
    const differences = [at, at + 1, at + 2].map((i) => (a.data[i] ?? 0) - (b.data[i] ?? 0));
    if (differences.every((difference) => Math.abs(difference) <= 20)) ++alike;
  }
  return alike / (width * height);
}
