// Gamepads, which take the console's two ports in the browser's order.

/** @typedef {import("./pad.js").Input} Input */
/** @typedef {import("./pad.js").Pad} Pad */

/** @type {Input[]} By their index in the Gamepad API's standard layout. */
// biome-ignore format: one row for each group
const BUTTONS = [
  "Cross", "Circle", "Square", "Triangle", "L1", "R1", "L2", "R2",
  "Select", "Start", "L3", "R3", "Up", "Down", "Left", "Right",
];

/** @type {[Input, Input][]} The negative and the positive direction of each axis. */
const AXES = [
  ["LeftStickLeft", "LeftStickRight"],
  ["LeftStickUp", "LeftStickDown"],
  ["RightStickLeft", "RightStickRight"],
  ["RightStickUp", "RightStickDown"],
];

/** @returns {[Pad, Pad]} */
export function readGamepads() {
  const [first, second] = connectedGamepads();
  return [read(first), read(second)];
}

function connectedGamepads() {
  try {
    return navigator.getGamepads().filter((gamepad) => gamepad !== null);
  } catch {
    // A page that embeds this one may forbid gamepads, and so may plain HTTP.
    return [];
  }
}

/** @param {Gamepad | undefined} gamepad */
function read(gamepad) {
  /** @type {Pad} */
  const pad = {};
  for (const [index, input] of BUTTONS.entries()) {
    pad[input] = gamepad?.buttons[index]?.pressed ? 1 : 0;
  }
  for (const [index, [negative, positive]] of AXES.entries()) {
    const tilt = gamepad?.axes[index] ?? 0;
    pad[tilt < 0 ? negative : positive] = Math.abs(tilt);
  }
  return pad;
}
