// Line icons on a grid of 16.

const PATHS = {
  add: "M8 3v10M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  down: "M4 6l4 4 4-4",
  right: "M6 4l4 4-4 4",
  up: "M8 13V3M4 7l4-4 4 4",
  play: "M5 3l8 5-8 5z",
  playScene: "M2 3h12v10H2zM6.5 5.5l4 2.5-4 2.5z",
  pause: "M5.5 3v10M10.5 3v10",
  step: "M4 3l7 5-7 5zM13 3v10",
  resume: "M3 3v10M6.5 3l7 5-7 5z",
  reverse: "M13 3v10M9.5 3l-7 5 7 5z",
  stepOver: "M2.5 8.5a5.5 5.5 0 0 1 10.6-1.5M13.5 3.5v4h-4M8 12h.01",
  stepBack: "M13.5 8.5A5.5 5.5 0 0 0 2.9 7M2.5 3.5v4h4M8 12h.01",
  stepInto: "M8 2v8M4.5 6.5L8 10l3.5-3.5M8 13.5h.01",
  stepOut: "M8 10V2M4.5 5.5L8 2l3.5 3.5M8 13.5h.01",
  stop: "M4 4h8v8H4z",
  undo: "M3 3v4h4M3.3 7A5 5 0 1 1 4 11.5",
  redo: "M13 3v4H9M12.7 7A5 5 0 1 0 12 11.5",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.5 10.5L14 14",
  move: "M8 2v12M2 8h12M6 4l2-2 2 2M6 12l2 2 2-2M4 6L2 8l2 2M12 6l2 2-2 2",
  rotate: "M13 8a5 5 0 1 1-2-4M11.5 1.5v3h-3",
  scale: "M2.5 8.5h5v5h-5zM7.5 8.5l6-6M9.5 2.5h4v4",
  snap: "M3 2.5V8a5 5 0 0 0 10 0V2.5h-3V8a2 2 0 0 1-4 0V2.5zM3 5h3M10 5h3",
  frame: "M2 5.5V2h3.5M10.5 2H14v3.5M14 10.5V14h-3.5M5.5 14H2v-3.5M7 8h2",
  eye: "M1.5 8C3 5 5.5 4 8 4s5 1 6.5 4C13 11 10.5 12 8 12s-5-1-6.5-4zM8 6.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3z",
  eyeOff: "M2 7c3 4 9 4 12 0M8 10v2.5M4.5 9L3 11M11.5 9l1.5 2",
  trash: "M3 4.5h10M6 4.5V2.5h4v2M4.5 4.5l.5 9h6l.5-9",
  cube: "M8 1.5l5.5 3v7L8 14.5l-5.5-3v-7zM2.5 4.5L8 7.5l5.5-3M8 7.5v7",
  axes: "M6 10V2M6 10h8M6 10l-4 4",
  square: "M3 3h10v10H3zM8 8h.01",
  rect: "M2 3.5h12v9H2zM2 6h12",
  camera: "M1.5 4.5h9v7h-9zM10.5 7l4-2v6l-4-2",
  light:
    "M8 5.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM8 1.5V3M8 13v1.5M1.5 8H3M13 8h1.5M3.4 3.4l1 1M11.6 11.6l1 1M3.4 12.6l1-1M11.6 4.4l1-1",
  image: "M2 3h12v10H2zM2 11l4-4 3 3 2-1.5 3 2.5M11 5.5h.01",
  text: "M3 4.5V3h10v1.5M8 3v10M6 13h4",
  sound: "M2 6h2.5L8 3v10l-3.5-3H2zM10.5 6a3 3 0 0 1 0 4M12.5 4a6 6 0 0 1 0 8",
  grid: "M2 2h12v12H2zM2 6h12M2 10h12M6 2v12M10 2v12",
  sparks: "M6 2l1 4 4 1-4 1-1 4-1-4-4-1 4-1zM12.5 10v4M10.5 12h4",
  clock: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 4.5V8l2.5 1.5",
  code: "M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5",
  nodes: "M1.5 3h4.5v4H1.5zM10 9h4.5v4H10zM6 5c3 0 1 6 4 6",
  scene: "M2 6.5h12V13H2zM2 6.5L1.5 4l11.5-2 .5 2.5zM5.5 3.3L7 5.6M9.5 2.6L11 4.9",
  prefab: "M8 2l6 3-6 3-6-3zM2 8l6 3 6-3M2 11l6 3 6-3",
  folder: "M2 3.5h4.5L8 5h6v7.5H2z",
  file: "M4 2h5l3 3v9H4zM9 2v3h3",
  part: "M3 5h3a2 2 0 1 1 4 0h3v8H3z",
  sliders: "M2 4.5h12M2 11.5h12M5.5 2.5v4M10.5 9.5v4",
  error: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM6 6l4 4M10 6l-4 4",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5h.01",
  note: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 7.5V11M8 5.2h.01",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg className={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
