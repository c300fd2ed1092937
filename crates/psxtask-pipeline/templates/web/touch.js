// The pad on a touch screen. A finger may slide from one button to another.

import { element } from "./dom.js";
import { HeldInputs, INPUTS } from "./pad.js";

/** @typedef {import("./pad.js").Input} Input */

export function watchTouches() {
  const surface = element("#touch", HTMLElement);
  const inputs = new HeldInputs();

  /** @param {TouchEvent} event */
  const onTouch = (event) => {
    event.preventDefault();
    const held = [...event.touches].flatMap(inputsUnder);
    inputs.set(held);
    for (const button of surface.querySelectorAll("b")) {
      const isHeld = held.some((input) => input === button.dataset.button);
      button.classList.toggle("held", isHeld);
    }
  };
  for (const type of /** @type {const} */ ([
    "touchstart",
    "touchmove",
    "touchend",
    "touchcancel",
  ])) {
    surface.addEventListener(type, onTouch, { passive: false });
  }
  return inputs;
}

/**
 * @param {Touch} touch
 * @returns {Input[]}
 */
function inputsUnder({ target, clientX, clientY }) {
  // A thumb that began on the D-pad keeps steering when it drifts off.
  const directions = element("#directions", HTMLElement);
  if (target instanceof Node && directions.contains(target)) {
    const { x, y, width, height } = directions.getBoundingClientRect();
    return directionsToward((clientX - x) / width - 0.5, (clientY - y) / height - 0.5);
  }
  const name = document.elementFromPoint(clientX, clientY)?.closest("b")?.dataset.button;
  return INPUTS.filter((input) => input === name);
}

/**
 * One of eight directions, or none near the centre.
 * @param {number} x From the D-pad's centre, in its widths.
 * @param {number} y
 */
function directionsToward(x, y) {
  const threshold = Math.max(0.08, Math.hypot(x, y) / 2);
  /** @type {Input[]} */
  const held = [];
  if (Math.abs(x) > threshold) held.push(x < 0 ? "Left" : "Right");
  if (Math.abs(y) > threshold) held.push(y < 0 ? "Up" : "Down");
  return held;
}
