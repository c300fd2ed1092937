// A pad's state, and what the keyboard, gamepads and touches have in common.

/** In the order of the core's input ids. Each direction of a stick is an input of its own. */
// biome-ignore format: one row for each group
export const INPUTS = /** @type {const} */ ([
  "Cross", "Square", "Select", "Start", "Up", "Down", "Left", "Right",
  "Circle", "Triangle", "L1", "R1", "L2", "R2", "L3", "R3",
  "LeftStickRight", "LeftStickLeft", "LeftStickDown", "LeftStickUp",
  "RightStickRight", "RightStickLeft", "RightStickDown", "RightStickUp",
]);

/** @typedef {(typeof INPUTS)[number]} Input */
/** @typedef {Partial<Record<Input, number>>} Pad How far each input is pushed, from 0 to 1. */

/** A tap lasts this many video frames, so that a slow game sees it too. */
const SHORTEST_PRESS = 3;

/**
 * @param {Pad[]} pads
 * @returns {Pad}
 */
export function combine(pads) {
  return Object.fromEntries(
    INPUTS.map((input) => [input, Math.max(...pads.map((pad) => pad[input] ?? 0))]),
  );
}

/** Inputs that events press and release, read once a video frame. */
export class HeldInputs {
  /** @type {Set<Input>} */
  #held = new Set();
  /** @type {Map<Input, number>} */
  #framesLeft = new Map();

  /** @param {Iterable<Input>} inputs All that are held now. */
  set(inputs) {
    const held = new Set(inputs);
    for (const input of held) {
      if (!this.#held.has(input)) this.#framesLeft.set(input, SHORTEST_PRESS);
    }
    this.#held = held;
  }

  /** @returns {Pad} */
  read() {
    /** @type {Pad} */
    const pad = {};
    for (const [input, frames] of this.#framesLeft) {
      if (frames > 0 || this.#held.has(input)) pad[input] = 1;
      this.#framesLeft.set(input, Math.max(frames - 1, 0));
    }
    return pad;
  }
}
