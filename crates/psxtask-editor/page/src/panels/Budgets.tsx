// What the game takes of the console's memories, and of a frame.

import { useEffect } from "react";
import { play } from "../screen/playing";
import type { PanelProps } from "../shell/Dock";
import { build } from "../shell/fileActions";
import { state, useEditor } from "../store";
import { Button } from "../ui/Button";

const MOST_ASSETS = 12;
const kibibytes = (bytes: number) =>
  bytes ? `${Math.ceil(bytes / 1024).toLocaleString("en")} KiB` : "";

/** Builds the game when the panel is shown, and again after each change while it is. */
export function useReport(isVisible: boolean) {
  const revision = useEditor(({ game }) =>
    game?.diagnostics.some((it) => it.severity === "error") ? undefined : game?.revision,
  );
  useEffect(() => {
    const timer = isVisible && revision ? setTimeout(build, state().report ? 800 : 0) : 0;
    return () => clearTimeout(timer);
  }, [isVisible, revision]);
  return useEditor((now) => now.report);
}

function Meter({ name, share, text }: { name: string; share: number; text: string }) {
  return (
    <div className="meter">
      <span>{name}</span>
      <meter aria-label={name} value={share} high={0.85} optimum={0} />
      <span className="dim">{text}</span>
    </div>
  );
}

export function Budgets({ isVisible }: PanelProps) {
  const report = useReport(isVisible);
  const live = useEditor((now) => now.live.game);
  const { budget = 1, stages = [] } = live?.profile ?? {};
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="scroll columns" aria-label="Budgets" tabIndex={0}>
      <div>
        <h2>Memory</h2>
        {!report && <p className="dim">Waiting for a build…</p>}
        {report?.size.budgets.map(({ name, used, capacity }) => (
          <Meter
            key={name}
            name={name}
            share={used / capacity}
            text={`${kibibytes(used) || 0} of ${kibibytes(capacity)}`}
          />
        ))}
      </div>
      <div>
        <h2>A frame</h2>
        {stages
          .filter((stage) => stage.depth === 0)
          .map(({ name, per_frame: cycles }) => (
            <Meter
              key={name}
              name={name}
              share={cycles / budget}
              text={`${((100 * cycles) / budget).toFixed(1)}%`}
            />
          ))}
        {live && (
          <p className="dim">
            {live.frames[0]} frames shown, {live.frames[1]} dropped
          </p>
        )}
        <Button icon="play" onClick={() => play(null, true)}>
          Play with the profiler
        </Button>
      </div>
      {report && report.size.assets.length > 0 && (
        <table>
          <thead>
            <tr>
              {["Largest assets", "RAM", "VRAM", "Sound", "Triangles"].map((it) => (
                <th key={it}>{it}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {report.size.assets.slice(0, MOST_ASSETS).map((asset) => (
              <tr key={JSON.stringify(asset)}>
                <td>{asset.name.replace("assets/", "")}</td>
                <td>{kibibytes(asset.main_ram)}</td>
                <td>{kibibytes(asset.vram)}</td>
                <td>{kibibytes(asset.sound_ram)}</td>
                <td>{asset.triangles}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
