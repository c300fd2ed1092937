// An effect's emitters, beside the effect as the engine plays it.

import { useState } from "react";
import { ask } from "../connection";
import { FileForm } from "../form/FileForm";
import { HelpBox } from "../form/Row";
import type { Table } from "../protocol";
import { control } from "../screen/playing";
import { Screen, useSubject } from "../screen/Screen";
import type { PanelProps } from "../shell/Dock";
import { useEditor } from "../store";
import { useAnswer } from "../sync";
import { Button } from "../ui/Button";

/** The metres from the camera, or none for 2D. */
const VIEWS: Record<string, number | null> = { "3D, near": 4, "3D, far": 16, "2D": null };
/** No effect in metres has particles this large. */
const SMALLEST_IN_PIXELS = 2;

export function ParticleEditor({ path, isVisible }: PanelProps) {
  const form = useAnswer(() => ask("form", { path }), [path]);
  const [chosen, setView] = useState<string>();
  const isPaused = useEditor(({ screens }) => screens.effect?.state === "paused");
  const emitters = (
    form && !(form instanceof Error) ? [form.value.emitter ?? []].flat() : []
  ) as Table[];
  const view =
    chosen ?? (emitters.some(({ size }) => Number(size) >= SMALLEST_IN_PIXELS) ? "2D" : "3D, near");
  useSubject(
    "effect",
    isVisible && form ? { kind: "effect", path, distance: VIEWS[view] ?? null } : undefined,
  );
  return (
    <div className="split">
      <div className="stack">
        <div className="bar">
          <Button
            icon="undo"
            label="Play again"
            onClick={() => control("effect", { action: "restart" })}
          />
          <Button
            icon="pause"
            label="Pause the effect"
            pressed={isPaused}
            onClick={() => control("effect", { action: "pause", paused: !isPaused })}
          />
          <Button
            icon="step"
            label="Step the effect"
            onClick={() => control("effect", { action: "step" })}
          />
          <select aria-label="View" value={view} onChange={(event) => setView(event.target.value)}>
            {Object.keys(VIEWS).map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </div>
        <Screen name="effect" label="The effect, on the console" />
      </div>
      <div className="side wide">
        <div className="scroll form">
          <FileForm path={path} />
        </div>
        <HelpBox />
      </div>
    </div>
  );
}
