// The 3D and 2D views of the open scene: what they draw, and what is under a pointer.

import {
  Box3,
  Box3Helper,
  Color,
  Fog,
  GridHelper,
  Group,
  LinearSRGBColorSpace,
  Matrix4,
  PerspectiveCamera,
  Plane,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { create } from "zustand";
import { current, isA } from "../classes";
import type { Thing } from "../protocol";
import { type State, state, useEditor } from "../store";
import type { Point } from "../ui/dialogs";
import { Eye } from "./eye";
import { commit, Gizmo, moveTo, type Tool, topmost } from "./gizmo";
import { Grid } from "./grid";
import { type Aid, SCREEN_SIZE } from "./visuals";
import { boundsOf, type Placed, solidsOf, World } from "./world";

interface Options {
  viewport?: Viewport;
  tool: Tool;
  snaps: boolean;
  /** The distance to snap to, in metres and in pixels. */
  steps: [deep: number, flat: number];
  isLocal: boolean;
  hidden: Aid[];
  /** The actor whose camera the view looks through. */
  through: string | null;
}

export const useViewport = create<Options>(() => ({
  tool: "translate",
  snaps: false,
  steps: [0.5, 8],
  isLocal: false,
  hidden: ["Navigation"],
  through: null,
}));

const BACKGROUND = new Color("#2b303b");
const SELECTED = new Color("#ffa94d");
/** How near a click must be to the mark of an actor that draws nothing, in pixels. */
const MARK_REACH = 12;

export function componentOf(
  placed: Pick<Placed, "actor"> | undefined,
  base: string,
): Thing | undefined {
  return placed?.actor.components.find((component) => isA(component.class, base));
}

export class Viewport {
  readonly eye = new Eye();
  readonly gizmo: Gizmo;
  private readonly world = new World(() => this.redraw());
  private readonly renderer: WebGLRenderer;
  private readonly outlines = new Group();
  private readonly grids = [new Grid(), new GridHelper(8192, 256, "#6b7590", "#343a47")] as const;
  private readonly scene = new Scene();
  private readonly stops: (() => void)[];
  private frameRequest = 0;
  /** Until the user moves the view, it keeps the whole scene in sight as assets arrive. */
  followsScene = true;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.renderer = Object.assign(new WebGLRenderer({ canvas, antialias: true }), {
      outputColorSpace: LinearSRGBColorSpace,
    });
    this.gizmo = new Gizmo(
      this.eye.camera,
      canvas,
      () => this.redraw(),
      () => this.update(),
    );
    this.grids[1].rotation.x = Math.PI / 2;
    this.scene.add(this.world.root, this.outlines, this.gizmo.root, ...this.grids);
    const sizes = new ResizeObserver(() => this.redraw());
    sizes.observe(canvas);
    this.stops = [
      useEditor.subscribe((now, before) => this.follow(now, before)),
      useViewport.subscribe(() => this.redraw()),
      () => sizes.disconnect(),
    ];
    this.update();
  }

  dispose(): void {
    for (const stop of this.stops) stop();
    cancelAnimationFrame(this.frameRequest);
    this.renderer.dispose();
  }

  private follow(now: State, before: State): void {
    if (now.stage !== before.stage) useViewport.setState({ through: null });
    if (now.stage !== before.stage || now.space !== before.space) this.followsScene = true;
    else if (now.outline !== before.outline && before.outline.actors.length)
      this.followsScene = false;
    if (now.outline !== before.outline || now.classes !== before.classes) this.update();
    else if (
      now.selection !== before.selection ||
      now.space !== before.space ||
      now.showsLive !== before.showsLive
    )
      this.redraw();
  }

  private update(): void {
    this.world.update(state().outline.actors);
    this.redraw();
  }

  redraw(): void {
    this.frameRequest ||= requestAnimationFrame(() => {
      this.draw();
      // Setting the gizmo asks for another frame, which would never end.
      this.frameRequest = 0;
    });
  }

  private draw(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const { tool, snaps, steps, isLocal, hidden, through } = useViewport.getState();
    const isFlat = state().space === "World2D";
    if (!width || !height) return;
    const lens = isFlat ? undefined : this.world.actors.get(through ?? "");
    this.eye.isFlat = isFlat;
    this.world.show(
      state().space,
      lens ? ["Cameras", "Colliders", "Lights", "Navigation"] : hidden,
    );
    this.world.applyVisibility();
    this.eye.update({ width, height });
    if (this.followsScene) this.eye.frame(this.bounds(this.world.visible()));
    this.eye.update();

    const selected = lens ? [] : this.selected();
    this.gizmo.set(state().showsLive ? [] : selected, this.eye.camera, {
      tool,
      isLocal,
      isFlat,
      step: snaps ? steps[isFlat ? 1 : 0] : null,
    });
    for (const old of this.outlines.children as Box3Helper[]) old.dispose();
    this.outlines.clear();
    for (const placed of selected)
      this.outlines.add(
        Object.assign(new Box3Helper(boundsOf(placed), SELECTED), { renderOrder: 3e6 }),
      );
    this.grids[0].follow(this.eye.view);
    this.grids[0].visible = !isFlat && !lens;
    this.grids[1].visible = isFlat;

    const size = this.renderer.getSize(new Vector2());
    if (size.x !== width || size.y !== height || this.renderer.getPixelRatio() !== devicePixelRatio)
      this.renderer.setDrawingBufferSize(width, height, devicePixelRatio);
    Object.assign(this.scene, { background: BACKGROUND, fog: null });
    this.renderer.render(this.scene, lens ? this.cameraOf(lens) : this.eye.camera);
  }

  /** The actor's camera, with the background and the fog that the game would have. */
  private cameraOf(placed: Placed): PerspectiveCamera {
    const lens = componentOf(placed, "epok.CameraComponent") ?? placed.actor;
    const fog = this.world.visible().flatMap((it) => componentOf(it, "epok.FogComponent") ?? [])[0];
    const color = new Color().fromArray(
      current<number[]>(fog ?? lens, fog ? "color" : "background") ?? [0, 0, 0],
    );
    Object.assign(this.scene, {
      background: color,
      fog: fog && new Fog(color, current(fog, "start_distance"), current(fog, "end_distance")),
    });
    const camera = new PerspectiveCamera(
      current(lens, "field_of_view"),
      SCREEN_SIZE[0] / SCREEN_SIZE[1],
      current(lens, "near_plane"),
      current(lens, "far_plane"),
    );
    placed.node.matrixWorld.decompose(camera.position, camera.quaternion, new Vector3());
    return camera;
  }

  /** Leaves the camera that is looked through, from where it is. */
  takeOver(): void {
    const lens = this.world.actors.get(useViewport.getState().through ?? "");
    this.followsScene = false;
    if (!lens) return;
    this.eye.standAt(lens.node);
    useViewport.setState({ through: null });
  }

  private selected(): Placed[] {
    return state()
      .selection.flatMap((name) => this.world.actors.get(name) ?? [])
      .filter((placed) => placed.visuals.visible);
  }

  private bounds(actors: Placed[]): Box3 {
    return actors.reduce((all, placed) => all.union(boundsOf(placed)), new Box3());
  }

  /** Brings the selection into view, or with none, everything. */
  frame(): void {
    const selected = this.selected();
    this.takeOver();
    this.eye.frame(this.bounds(selected.length ? selected : this.world.visible()));
    this.redraw();
  }

  /** Where on the page a point of the world is, if it is in front of the eye. */
  private onPage(point: Vector3): Point | undefined {
    const [{ x, y, z }, box] = [
      point.clone().project(this.eye.camera),
      this.canvas.getBoundingClientRect(),
    ];
    return Math.abs(z) <= 1
      ? { x: box.left + ((x + 1) * box.width) / 2, y: box.top + ((1 - y) * box.height) / 2 }
      : undefined;
  }

  private rayAt({ x, y }: Point): Raycaster {
    const [ray, box] = [new Raycaster(), this.canvas.getBoundingClientRect()];
    ray.setFromCamera(
      new Vector2((2 * (x - box.left)) / box.width - 1, 1 - (2 * (y - box.top)) / box.height),
      this.eye.camera,
    );
    return ray;
  }

  /** What a ray meets, the nearest or the frontmost first. */
  private hits(ray: Raycaster, actors = this.world.visible()) {
    const all = actors.flatMap((placed) =>
      ray.intersectObjects(solidsOf(placed)).map((hit) => ({ ...hit, placed })),
    );
    return all
      .reverse()
      .sort((a, b) => b.object.renderOrder - a.object.renderOrder || a.distance - b.distance);
  }

  actorAt(point: Point): string | undefined {
    const isMarked = (placed: Placed) => {
      const mark =
        !solidsOf(placed).length && this.onPage(placed.node.getWorldPosition(new Vector3()));
      return mark && Math.hypot(mark.x - point.x, mark.y - point.y) < MARK_REACH;
    };
    let { actor } =
      this.world.visible().find(isMarked) ?? this.hits(this.rayAt(point))[0]?.placed ?? {};
    // A click takes a prefab whole. Its parts are in the hierarchy.
    while (actor?.origin === "prefab" && actor.parent)
      actor = this.world.actors.get(actor.parent)?.actor;
    return actor?.name;
  }

  actorsBetween(a: Point, b: Point): string[] {
    const isInside = (placed: Placed) => {
      const at = this.onPage(boundsOf(placed).getCenter(new Vector3()));
      return at && (at.x - a.x) * (at.x - b.x) <= 0 && (at.y - a.y) * (at.y - b.y) <= 0;
    };
    return this.world
      .visible()
      .filter((it) => it.actor.origin !== "prefab" && isInside(it))
      .map(({ actor }) => actor.name);
  }

  /** The position for an actor that is dropped at a point: on a surface, or else on the ground. */
  positionAt(point: Point): number[] {
    const ray = this.rayAt(point);
    if (this.eye.isFlat)
      return this.snapped(new Vector3(ray.ray.origin.x, -ray.ray.origin.y, 0).round());
    const ground = ray.ray.intersectPlane(new Plane(new Vector3(0, 1, 0)), new Vector3());
    return this.snapped(this.hits(ray)[0]?.point ?? ground ?? this.eye.view.target);
  }

  /** The same for the middle of the view. */
  focus(): number[] {
    const box = this.canvas.getBoundingClientRect();
    const isEmpty = !box.width || !this.world.visible().length;
    return isEmpty
      ? [0, 0, 0]
      : this.positionAt({ x: box.left + box.width / 2, y: box.top + box.height / 2 });
  }

  private snapped({ x, y, z }: Vector3): number[] {
    const { snaps, steps } = useViewport.getState();
    const step = snaps ? steps[this.eye.isFlat ? 1 : 0] : 0.01;
    const snap = (value: number) => Math.round(value / step) * step;
    return [snap(x), this.eye.isFlat ? snap(y) : y, snap(z)];
  }

  /** Rests each selected actor on what is below it, or on the ground. */
  dropSelection(): void {
    const falling = topmost(this.selected()).filter(({ domain }) => domain === "World3D");
    const others = this.world.visible().filter((it) => !isCarried(it, falling));
    for (const placed of falling) {
      const box = boundsOf(placed);
      const floor =
        this.hits(new Raycaster(box.getCenter(new Vector3()), new Vector3(0, -1, 0)), others)[0]
          ?.point.y ?? 0;
      moveTo(
        placed,
        new Matrix4().makeTranslation(0, floor - box.min.y, 0).multiply(placed.node.matrixWorld),
      );
    }
    commit("Drop", ["position"], falling).then(() => this.update());
  }

  /** Gives the selected actors, such as a camera, the place and the direction of the view. */
  alignSelection(): void {
    const actors = topmost(this.selected());
    const { position, quaternion } = this.eye.camera;
    for (const placed of actors) {
      moveTo(
        placed,
        new Matrix4().compose(position, quaternion, placed.node.getWorldScale(new Vector3())),
      );
    }
    commit("Align", ["position", "rotation"], actors).then(() => this.update());
  }
}

/** Whether an actor is one of some others, or is attached to one. */
function isCarried({ node }: Placed, others: Placed[]): boolean {
  return others.some((other) => other.node.getObjectById(node.id));
}
