// The ground's grid, which fades into the distance.

import {
  BufferGeometry,
  Float32BufferAttribute,
  LineBasicMaterial,
  LineSegments,
  type Vector3,
} from "three";

/** In cells, from the middle. */
const RADIUS = 40;
/** Every so many lines, one is stronger. */
const MAJOR = 5;

export class Grid extends LineSegments {
  constructor() {
    const [positions, colors] = [[] as number[], [] as number[]];
    for (let line = -RADIUS; line <= RADIUS; line++) {
      for (let start = -RADIUS; start < RADIUS; start++) {
        const alpha =
          (line % MAJOR ? 0.16 : 0.36) * Math.max(1 - Math.hypot(line, start) / RADIUS, 0);
        positions.push(line, 0, start, line, 0, start + 1, start, 0, line, start + 1, 0, line);
        colors.push(...Array(4).fill([0.75, 0.8, 0.95, alpha]).flat());
      }
    }
    const geometry = new BufferGeometry();
    geometry.setAttribute("position", new Float32BufferAttribute(positions, 3));
    geometry.setAttribute("color", new Float32BufferAttribute(colors, 4));
    super(
      geometry,
      new LineBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false }),
    );
  }

  /** Stays below the point that is looked at. A cell is a metre, or from afar five times more, and so on. */
  follow({ target, reach }: { target: Vector3; reach: number }): void {
    const cell = MAJOR ** Math.max(Math.floor(Math.log(reach / 4) / Math.log(MAJOR)), 0);
    const snap = (value: number) => Math.round(value / (cell * MAJOR)) * cell * MAJOR;
    this.scale.setScalar(cell);
    this.position.set(snap(target.x), -0.01, snap(target.z));
  }
}
