// The page: it downloads the game, waits for the player, and then runs it.

import { openCard } from "./card.js";
import { element } from "./dom.js";
import { loadEmulator } from "./emulator.js";
import { readGamepads } from "./gamepads.js";
import { watchKeyboard } from "./keyboard.js";
import { combine } from "./pad.js";
import { watchTouches } from "./touch.js";

const { body } = document;
const status = element("#status", HTMLElement);
const dialog = element("dialog", HTMLDialogElement);
const sound = element("#sound", HTMLButtonElement);

setUpToolbar();
run().catch(fail);

async function run() {
  status.textContent = "Loading…";
  const [core, packedDisc, card] = await Promise.all([
    download("core/pcsx_rearmed_libretro.wasm"),
    download("disc.data"),
    openCard(body.dataset.saveId ?? "", warnOfLostSaves),
  ]);
  const disc = packedDisc.stream().pipeThrough(new DecompressionStream("deflate"));
  const emulator = await loadEmulator({
    canvas: element("canvas", HTMLCanvasElement),
    core: await core.arrayBuffer(),
    disc: await new Response(disc).arrayBuffer(),
    card,
    onFailure: fail,
  });

  await waitForPlayer();
  body.dataset.state = "playing";
  const keyboard = watchKeyboard(() => !dialog.open);
  const touches = watchTouches();
  emulator.start({
    framesPerSecond: body.dataset.video === "pal" ? 50 : 60,
    isPaused: () => dialog.open,
    isMuted: () => sound.ariaPressed === "false",
    readPads() {
      const [first, second] = readGamepads();
      return [combine([first, keyboard.read(), touches.read()]), second];
    },
  });
}

/**
 * Fetches a file of this folder, and moves the progress bar on.
 * @param {string} path
 */
async function download(path) {
  const response = await fetch(path);
  if (!response.ok || !response.body) throw new Error(`${path} gave HTTP ${response.status}`);
  // A host that compresses does not tell the true size, so the export has written it down.
  const bar = element("progress", HTMLProgressElement);
  bar.max = Number(body.dataset.bytes);
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, output) {
      bar.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).blob();
}

/** A browser plays sound only after a click or a key. */
function waitForPlayer() {
  const play = element("#play", HTMLButtonElement);
  body.dataset.state = "ready";
  status.textContent = body.classList.contains("has-touch")
    ? ""
    : "Arrows, Z, X, A, S and Enter, or a gamepad";
  play.focus({ preventScroll: true });
  return new Promise((resolve) => play.addEventListener("click", resolve));
}

function setUpToolbar() {
  const fullScreen = element("#full-screen", HTMLButtonElement);
  fullScreen.hidden = !document.fullscreenEnabled;
  fullScreen.addEventListener("click", () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen(),
  );
  sound.addEventListener("click", () => {
    sound.ariaPressed = String(sound.ariaPressed === "false");
  });
  element("#show-controls", HTMLButtonElement).addEventListener("click", () => dialog.showModal());
  // A clicked button must not keep the focus, or Enter would press it in place of Start.
  element("nav", HTMLElement).addEventListener("mousedown", (event) => event.preventDefault());

  body.classList.toggle("has-touch", matchMedia("(pointer: coarse)").matches);
  addEventListener("touchstart", () => body.classList.add("has-touch"));
}

function warnOfLostSaves() {
  element("#warning", HTMLElement).textContent =
    "This browser does not let the page store anything, so saves last only until it closes.";
}

/** @param {unknown} cause */
function fail(cause) {
  body.dataset.state = "failed";
  status.textContent = `The game cannot run: ${cause instanceof Error ? cause.message : cause}`;
}
