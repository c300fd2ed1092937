// What `addInstruments` in browser.js puts in the page.

interface Window {
  /** The peak of the sound that is playing now, from 0 to 1. */
  loudness(): number;
  /** The page reads the gamepads once a video frame, and this counts those reads. */
  frame: number;
  /** The page gets no animation frame once it has run so many. */
  lastFrame: number;
  /** What the gamepad does in a video frame, in the Gamepad API's standard layout. */
  gamepadAt(frame: number): { held?: number[]; axes?: number[] };
}
