// The keyboard and the gamepads as the console's pads. The keys are those of `play`.

import type { Pad } from "../protocol";

/** Each button in the order of its bit: its key, and its number on a standard gamepad. */
const BUTTONS: [string, number][] = [
  ["Backspace", 8],
  ["KeyC", 10],
  ["KeyV", 11],
  ["Enter", 9],
  ["ArrowUp", 12],
  ["ArrowRight", 15],
  ["ArrowDown", 13],
  ["ArrowLeft", 14],
  ["Digit1", 6],
  ["Digit2", 7],
  ["KeyQ", 4],
  ["KeyW", 5],
  ["KeyS", 3],
  ["KeyX", 1],
  ["KeyZ", 0],
  ["KeyA", 2],
];
/** The keys that push each axis of the sticks down and up. */
const AXES: [string, string][] = [
  ["KeyJ", "KeyL"],
  ["KeyI", "KeyK"],
  ["KeyF", "KeyH"],
  ["KeyT", "KeyG"],
];
const DEAD_ZONE = 0.1;

export const KEYS_HELP = "Arrows, Z ✕, X ○, A □, S △, Q L1, W R1, Enter Start, I J K L stick";

export function isPadKey(code: string): boolean {
  return BUTTONS.some(([key]) => key === code) || AXES.flat().includes(code);
}

/** The keyboard shares the first port with the first gamepad. */
export function readPads(held: Set<string>): Pad[] {
  const gamepads = navigator.getGamepads().filter((it) => it !== null);
  return [held, new Set<string>()].map((keys, port) => {
    const gamepad = gamepads[port];
    const bits = BUTTONS.map(
      ([key, button], bit) =>
        Number(keys.has(key) || Boolean(gamepad?.buttons[button]?.pressed)) << bit,
    );
    const sticks = AXES.map(([less, more], axis) => {
      const push = Number(keys.has(more)) - Number(keys.has(less)) || (gamepad?.axes[axis] ?? 0);
      return Math.abs(push) < DEAD_ZONE ? 0 : Math.min(Math.round(128 * push), 127);
    });
    return [bits.reduce((all, bit) => all | bit), sticks];
  });
}
