// The frames of one of the xtask's consoles.

import { type ComponentProps, useEffect, useRef } from "react";
import { ask, on } from "../connection";
import type { ScreenName, Subject } from "../protocol";
import { useEditor } from "../store";
import { control } from "./playing";

/** Runs a console for as long as the component is shown with a subject. */
export function useSubject(name: ScreenName, subject: Subject | undefined): void {
  const spelt = JSON.stringify(subject);
  useEffect(() => {
    if (!spelt) return;
    control(name, { action: "start", subject: JSON.parse(spelt) });
    return () => void ask("screen", { screen: name, control: { action: "stop" } }).catch(() => {});
  }, [name, spelt]);
}

interface Props extends ComponentProps<"canvas"> {
  name: ScreenName;
  label: string;
}

export function Screen({ name, label, children, ...rest }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const status = useEditor(({ screens }) => screens[name]);
  useEffect(
    () =>
      on("frame", ({ screen, width, height, tick }, bytes) => {
        const element = canvas.current;
        if (screen !== name || !element) return;
        const [rgb, image] = [new Uint8Array(bytes), new ImageData(width, height)];
        const pixels = new Uint32Array(image.data.buffer);
        for (let at = 0; at < pixels.length; at++) {
          pixels[at] =
            0xff000000 |
            ((rgb[3 * at + 2] ?? 0) << 16) |
            ((rgb[3 * at + 1] ?? 0) << 8) |
            (rgb[3 * at] ?? 0);
        }
        if (element.width !== width || element.height !== height)
          Object.assign(element, { width, height });
        element.getContext("2d")?.putImageData(image, 0, 0);
        element.dataset.tick = String(tick);
        requestAnimationFrame(() =>
          ask("screen", { screen, control: { action: "shown" } }).catch(() => {}),
        );
      }),
    [name],
  );
  return (
    <div className="screen" data-state={status?.state}>
      <div className="glass">
        <canvas ref={canvas} width={320} height={240} role="img" aria-label={label} {...rest} />
        {children}
      </div>
      {status?.state === "building" && <p className="caption">Building…</p>}
      {status?.state === "failed" && <p className="caption failure">{status.message}</p>}
    </div>
  );
}
