// The open scene or prefab, in 3D, in 2D or as an interface.

import { useEffect, useRef, useState } from "react";
import { NumberInput } from "../form/inputs";
import { place } from "../shell/actorActions";
import { CommandButton } from "../shell/CommandButton";
import { COMMANDS } from "../shell/commands";
import type { PanelProps } from "../shell/Dock";
import { report, setState, useEditor } from "../store";
import { Button } from "../ui/Button";
import { below, menu } from "../ui/dialogs";
import { dropTarget, FILE } from "../ui/drag";
import { InterfaceView } from "./InterfaceView";
import { press, zoom } from "./pointer";
import { componentOf, useViewport, Viewport } from "./viewport";
import { AIDS, type Aid } from "./visuals";

const SPACES = { World3D: "3D", World2D: "2D", UI: "UI" } as const;

export function SceneView({ isVisible }: PanelProps) {
  const space = useEditor((now) => now.space);
  const { viewport, through } = useViewport();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [box, setBox] = useState<DOMRect>();
  useEffect(() => {
    try {
      const made = new Viewport(canvas.current as HTMLCanvasElement);
      canvas.current?.addEventListener("wheel", (event) => zoom(made, event), { passive: false });
      useViewport.setState({ viewport: made });
      return () => made.dispose();
    } catch (error) {
      report(error);
    }
  }, []);
  const corner = box && canvas.current?.parentElement?.getBoundingClientRect();
  return (
    <>
      <div className="bar">
        {Object.entries(SPACES).map(([name, label]) => (
          <Button
            key={name}
            className="plain"
            pressed={name === space}
            onClick={() => setState({ space: name as keyof typeof SPACES })}
          >
            {label}
          </Button>
        ))}
        <span className="divider" />
        {space === "UI" ? (
          <span className="dim">The scene's first frame, as the console draws it</span>
        ) : (
          <Tools isFlat={space === "World2D"} />
        )}
      </div>
      {space === "UI" && isVisible && <InterfaceView />}
      <div
        className={`viewport ${through && space === "World3D" ? "through" : ""}`}
        hidden={space === "UI"}
        {...dropTarget({
          [FILE]: (file, { clientX: x, clientY: y }) =>
            place({ file, position: viewport?.positionAt({ x, y }) }),
        })}
      >
        <canvas
          ref={canvas}
          aria-label="The scene"
          tabIndex={0}
          onPointerDown={(event) => viewport && press(viewport, event, setBox)}
          onContextMenu={(event) => event.preventDefault()}
        />
        {box && corner && (
          <div
            className="box"
            style={{
              left: box.left - corner.left,
              top: box.top - corner.top,
              width: Math.abs(box.width),
              height: Math.abs(box.height),
            }}
          />
        )}
      </div>
    </>
  );
}

function Tools({ isFlat }: { isFlat: boolean }) {
  const { tool, snaps, steps, isLocal, hidden, through } = useViewport();
  const actors = useEditor((now) => now.outline.actors);
  const selection = useEditor((now) => now.selection);
  const cameras = isFlat
    ? []
    : actors.filter((actor) => componentOf({ actor }, "epok.CameraComponent"));
  const camera =
    cameras.find((actor) => selection.includes(actor.name)) ??
    cameras.find((actor) => actor.active) ??
    cameras[0];
  const set = useViewport.setState;
  const aid = (name: Aid) => ({
    label: name,
    icon: hidden.includes(name) ? ("eyeOff" as const) : ("eye" as const),
    value: () =>
      set({
        hidden: hidden.includes(name) ? hidden.filter((it) => it !== name) : [...hidden, name],
      }),
  });
  return (
    <>
      <CommandButton command={COMMANDS.move} icon="move" pressed={tool === "translate"} />
      <CommandButton command={COMMANDS.rotate} icon="rotate" pressed={tool === "rotate"} />
      <CommandButton command={COMMANDS.scale} icon="scale" pressed={tool === "scale"} />
      <Button
        icon="axes"
        label="Use the actor's own axes"
        pressed={isLocal}
        onClick={() => set({ isLocal: !isLocal })}
      />
      <span className="divider" />
      <CommandButton command={COMMANDS.snap} icon="snap" pressed={snaps} />
      <span className="short">
        <NumberInput
          label="Snap distance"
          value={steps[isFlat ? 1 : 0]}
          onCommit={(step) =>
            step > 0 && set({ steps: isFlat ? [steps[0], step] : [step, steps[1]] })
          }
        />
      </span>
      <span className="divider" />
      <CommandButton command={COMMANDS.frame} icon="frame" />
      <Button
        className="plain"
        icon="eye"
        aria-haspopup="menu"
        onClick={(event) => menu(below(event.currentTarget), (Object.keys(AIDS) as Aid[]).map(aid))}
      >
        Show
      </Button>
      <span className="grow" />
      {camera && (
        <Button
          className="plain"
          icon="camera"
          pressed={through !== null}
          onClick={() => set({ through: through ? null : camera.name })}
        >
          Look through
        </Button>
      )}
      {camera && selection.includes(camera.name) && !through && (
        <Button className="plain" title={COMMANDS.align.shortcut} onClick={COMMANDS.align.run}>
          Align to view
        </Button>
      )}
    </>
  );
}
