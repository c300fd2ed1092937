// The keys of `cargo xtask play`. They go by their place on a US keyboard, whatever the layout.

import { HeldInputs } from "./pad.js";

/** @type {Record<string, import("./pad.js").Input>} */
const KEYS = {
  ArrowUp: "Up",
  ArrowDown: "Down",
  ArrowLeft: "Left",
  ArrowRight: "Right",
  KeyZ: "Cross",
  KeyX: "Circle",
  KeyA: "Square",
  KeyS: "Triangle",
  Enter: "Start",
  Backspace: "Select",
  KeyQ: "L1",
  KeyW: "R1",
  Digit1: "L2",
  Digit2: "R2",
  KeyC: "L3",
  KeyV: "R3",
  KeyI: "LeftStickUp",
  KeyJ: "LeftStickLeft",
  KeyK: "LeftStickDown",
  KeyL: "LeftStickRight",
  KeyT: "RightStickUp",
  KeyF: "RightStickLeft",
  KeyG: "RightStickDown",
  KeyH: "RightStickRight",
};

/** @param {() => boolean} isForGame Whether the game, and not a dialog, should get keys now. */
export function watchKeyboard(isForGame) {
  const inputs = new HeldInputs();
  /** @type {Set<import("./pad.js").Input>} */
  const held = new Set();

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const input = KEYS[event.code];
    if (!input) return;
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    const pressesToolbar = input === "Start" && document.activeElement?.closest("nav");
    if (event.type === "keyup") {
      held.delete(input);
    } else if (isForGame() && !isShortcut && !pressesToolbar) {
      event.preventDefault();
      held.add(input);
    }
    inputs.set(held);
  };
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("keyup", onKey, { capture: true });
  // Without the focus, no event tells of a key's release.
  addEventListener("blur", () => {
    held.clear();
    inputs.set(held);
  });
  return inputs;
}
