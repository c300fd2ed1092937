// The emulator: PCSX ReARMed inside RetroArch, as one Emscripten module. RetroArch draws on the
// canvas, plays the sound, and finds its settings, the disc and the card in an in-memory file system.

import { INPUTS } from "./pad.js";

/** @typedef {import("./pad.js").Pad} Pad */

/**
 * @typedef {object} Player
 * @property {number} framesPerSecond
 * @property {() => Pad[]} readPads Called once a video frame.
 * @property {() => boolean} isPaused
 * @property {() => boolean} isMuted
 */

const CARD = "/saves/game.srm";
const FRAMES_BETWEEN_CARD_CHECKS = 15;
const FIRST_STICK_INPUT = INPUTS.indexOf("LeftStickRight");
const DUALSHOCK = 517;

const FILES = {
  "/game.cue": 'FILE "game.bin" BINARY\nTRACK 01 MODE2/2352\nINDEX 01 00:00:00\n',
  "/home/web_user/.config/retroarch/retroarch.cfg": settings({
    savefile_directory: "/saves",
    sort_savefiles_enable: false,
    input_remapping_directory: "/remaps",
    global_core_options: true,
    core_options_path: "/core.cfg",
    audio_latency: 96,
    video_smooth: false,
    video_font_enable: false,
    // The style sheet gives the canvas its shape.
    video_force_aspect: false,
  }),
  "/remaps/PCSX-ReARMed/PCSX-ReARMed.rmp": settings({
    input_libretro_device_p1: DUALSHOCK,
    input_libretro_device_p2: DUALSHOCK,
  }),
  "/core.cfg": settings({
    pcsx_rearmed_bios: "HLE",
    pcsx_rearmed_memcard2: "disabled",
    pcsx_rearmed_analog_combo: "disabled",
  }),
};

/**
 * Readies the console, switched off.
 * @param {object} parts
 * @param {HTMLCanvasElement} parts.canvas
 * @param {ArrayBuffer} parts.core The module's WebAssembly.
 * @param {ArrayBuffer} parts.disc The BIN image.
 * @param {import("./card.js").Card} parts.card
 * @param {(cause: unknown) => void} parts.onFailure
 */
export async function loadEmulator({ canvas, core, disc, card, onFailure }) {
  if (!document.createElement("canvas").getContext("webgl2")) {
    throw new Error("this browser has no WebGL 2");
  }
  let beforeFrame = () => false;
  const module = await EJS_Runtime({
    canvas,
    parent: canvas.parentElement,
    wasmBinary: core,
    noInitialRun: true,
    onAbort: onFailure,
    preMainLoop: () => beforeFrame(),
  });

  /** @type {Record<string, string | Uint8Array>} */
  const files = { ...FILES, "/game.bin": new Uint8Array(disc) };
  if (card.image) files[CARD] = card.image;
  module.FS.mkdirTree("/saves");
  for (const [path, contents] of Object.entries(files)) {
    module.FS.mkdirTree(module.PATH.dirname(path));
    module.FS.writeFile(path, contents);
  }

  return {
    /** @param {Player} player */
    start(player) {
      module.callMain(["/game.cue"]);
      const keepCard = cardKeeper(module, card);
      document.addEventListener("visibilitychange", keepCard);
      const isDue = pacer(player.framesPerSecond);
      let frames = 0;
      beforeFrame = () => {
        if (player.isPaused() || !isDue()) return false;
        for (const [port, pad] of player.readPads().entries()) setPad(module, port, pad);
        const volume = module.AL.currentCtx?.gain.gain;
        if (volume) volume.value = player.isMuted() ? 0 : 1;
        if (frames++ % FRAMES_BETWEEN_CARD_CHECKS === 0) keepCard();
        return true;
      };
      module.resumeMainLoop();
    },
  };
}

/**
 * The module offers a frame at each refresh of the display, which may be faster than the console.
 * @param {number} framesPerSecond
 */
function pacer(framesPerSecond) {
  const period = 1000 / framesPerSecond;
  let due = 0;
  return () => {
    const now = performance.now();
    if (now < due - period / 2) return false;
    due = Math.max(due + period, now - period);
    return true;
  };
}

/**
 * @param {CoreModule} module
 * @param {number} port
 * @param {Pad} pad
 */
function setPad(module, port, pad) {
  for (const [id, input] of INPUTS.entries()) {
    const scale = id < FIRST_STICK_INPUT ? 1 : 0x7fff;
    module._simulate_input(port, id, Math.round((pad[input] ?? 0) * scale));
  }
}

/**
 * Gives a function that stores the card if the game has written to it. The engine orders its writes
 * so that a card caught in the middle of a save still holds the previous one.
 * @param {CoreModule} module
 * @param {import("./card.js").Card} card
 */
function cardKeeper(module, card) {
  /** @type {Uint8Array | undefined} */
  let last;
  return () => {
    module._cmd_savefiles();
    const image = module.FS.readFile(CARD);
    if (last?.some((byte, index) => byte !== image[index])) card.keep(image);
    last = image;
  };
}

/** @param {Record<string, string | number | boolean>} values */
function settings(values) {
  return Object.entries(values)
    .map(([key, value]) => `${key} = "${value}"\n`)
    .join("");
}
