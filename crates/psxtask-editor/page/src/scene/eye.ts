// Where the scene view looks from: an orbit in 3D, and a pan and a zoom in 2D.

import {
  type Box3,
  Euler,
  MathUtils,
  type Object3D,
  OrthographicCamera,
  PerspectiveCamera,
  Sphere,
  Vector3,
} from "three";

const FIELD_OF_VIEW = 60;
const RADIANS_PER_PIXEL = 0.006;

export class Eye {
  isFlat = false;
  private readonly perspective = new PerspectiveCamera(FIELD_OF_VIEW, 1, 0.05, 4000);
  private readonly orthographic = new OrthographicCamera(-1, 1, 1, -1, -1000, 1000);
  private readonly angles = new Euler(-0.55, 0.5, 0, "YXZ");
  /** For each space: the point that is looked at, and half the height of what is seen there. */
  private readonly deep = { target: new Vector3(), reach: 6 };
  private readonly flat = { target: new Vector3(160, -120, 0), reach: 140 };
  private size = { width: 1, height: 1 };

  get camera(): PerspectiveCamera | OrthographicCamera {
    return this.isFlat ? this.orthographic : this.perspective;
  }

  get view(): { target: Vector3; reach: number } {
    return this.isFlat ? this.flat : this.deep;
  }

  get unitsPerPixel(): number {
    return (2 * this.view.reach) / this.size.height;
  }

  private get offset(): Vector3 {
    return new Vector3(
      0,
      0,
      this.deep.reach / Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2)),
    ).applyEuler(this.angles);
  }

  /** Moves the cameras to where the view now is. */
  update(size = this.size): void {
    const [aspect, { reach, target }] = [size.width / size.height, this.flat];
    this.size = size;
    this.perspective.aspect = aspect;
    this.perspective.position.copy(this.deep.target).add(this.offset);
    this.perspective.rotation.copy(this.angles);
    Object.assign(this.orthographic, {
      left: -reach * aspect,
      right: reach * aspect,
      top: reach,
      bottom: -reach,
    });
    this.orthographic.position.set(target.x, target.y, 500);
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
  }

  orbit(x: number, y: number): void {
    this.angles.y -= x * RADIANS_PER_PIXEL;
    this.angles.x = MathUtils.clamp(
      this.angles.x - y * RADIANS_PER_PIXEL,
      -Math.PI / 2,
      Math.PI / 2,
    );
  }

  /** Turns where it stands. */
  look(x: number, y: number): void {
    this.deep.target.add(this.offset);
    this.orbit(x / 2, y / 2);
    this.deep.target.sub(this.offset);
  }

  /** Moves along its own axes. */
  move(step: Vector3): void {
    this.view.target.add(this.isFlat ? step : step.applyEuler(this.angles));
  }

  pan(x: number, y: number): void {
    this.move(new Vector3(-x, y, 0).multiplyScalar(this.unitsPerPixel));
  }

  /** In 2D, the point at these pixels from the middle stays where it is. */
  zoom(factor: number, x: number, y: number): void {
    if (this.isFlat) this.pan(-x, -y);
    this.view.reach = MathUtils.clamp(this.view.reach * factor, 0.05, 20_000);
    if (this.isFlat) this.pan(x, y);
  }

  frame(box: Box3): void {
    if (box.isEmpty()) return;
    const size = box.getSize(new Vector3());
    const flat = Math.max(size.y, (size.x * this.size.height) / this.size.width, 120) * 0.55;
    box.getCenter(this.view.target);
    this.view.reach = this.isFlat
      ? flat
      : Math.max(1.1 * box.getBoundingSphere(new Sphere()).radius, 2.5);
  }

  /** Takes the place and the direction of an object. */
  standAt(object: Object3D): void {
    const { x, y } = new Euler().setFromQuaternion(
      object.getWorldQuaternion(this.perspective.quaternion.clone()),
      "YXZ",
    );
    this.angles.set(x, y, 0);
    object.getWorldPosition(this.deep.target).sub(this.offset);
  }
}
