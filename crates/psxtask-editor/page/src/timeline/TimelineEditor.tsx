// A timeline's tracks and markers, beside its scene as the engine plays it.

import { useEffect, useRef, useState } from "react";
import { isA, shortName } from "../classes";
import { ask, on } from "../connection";
import { setKey } from "../edits";
import { TableForm } from "../form/FileForm";
import { Row } from "../form/Row";
import { blank } from "../form/schema";
import type { Json, Schema, Table } from "../protocol";
import { control } from "../screen/playing";
import { Screen, useSubject } from "../screen/Screen";
import type { PanelProps } from "../shell/Dock";
import { state, useEditor } from "../store";
import { useAnswer } from "../sync";
import { Button } from "../ui/Button";
import { askText, choose } from "../ui/dialogs";
import { Empty } from "../ui/Empty";
import { Lanes } from "./Lanes";
import {
  drivable,
  type Keyframe,
  lengthOf,
  type Selected,
  schemaOf,
  snapped,
  TICKS_PER_SECOND,
  type Timeline,
  withKey,
} from "./model";

const WHOLE: Selected = { index: 0 };

/** The preview's time, and a way to move it. While the console seeks, only the latest wish waits. */
function usePlayhead(length: number): [number, (time: number) => void] {
  const [time, setTime] = useState(0);
  const seeking = useRef<{ sent?: number; wanted?: number }>({});
  const seek = (seconds: number) => {
    const tick = Math.round(seconds * TICKS_PER_SECOND);
    setTime(seconds);
    if (seeking.current.sent !== undefined && state().screens.timeline?.state === "paused")
      seeking.current.wanted = tick;
    else
      control("timeline", { action: "pause", paused: true }).then(() =>
        control("timeline", { action: "seek", tick }),
      );
    seeking.current.sent ??= tick;
  };
  useEffect(() =>
    on("frame", ({ screen, tick }) => {
      const { sent, wanted } = seeking.current;
      if (screen !== "timeline") return;
      if (state().screens.timeline?.state === "running") {
        seeking.current = {};
        setTime(tick / TICKS_PER_SECOND);
        if (tick > length * TICKS_PER_SECOND)
          control("timeline", { action: "pause", paused: true });
      } else if (tick === Math.max(sent ?? 0, 1)) {
        seeking.current = { sent: wanted };
        if (wanted !== undefined) control("timeline", { action: "seek", tick: wanted });
      }
    }),
  );
  return [time, seek];
}

export function TimelineEditor({ path, isVisible }: PanelProps) {
  const form = useAnswer(() => ask("form", { path }), [path]);
  const timeline = (form && !(form instanceof Error) ? form.value : {}) as Timeline;
  const [selected, select] = useState(WHOLE);
  const [time, seek] = usePlayhead(lengthOf(timeline));
  const isRunning = useEditor(({ screens }) => screens.timeline?.state === "running");
  useSubject("timeline", isVisible ? { kind: "timeline", path } : undefined);
  if (!form || form instanceof Error) return <Empty>{form?.message}</Empty>;
  const { track: tracks = [], marker: markers = [] } = timeline;

  const setKeys = async (index: number, [keys, key]: [Keyframe[], number]) =>
    (await setKey(path, ["track", index, "keys"], keys)) && select({ list: "track", index, key });
  const addKey = (index: number, at: number) => {
    const track = tracks[index];
    const value = (track?.keys.findLast(([before]) => before <= at) ?? track?.keys[0])?.[1];
    if (track) setKeys(index, withKey(track.keys, [at, value ?? blank(schemaOf(timeline, track))]));
  };
  const move = async ({ list, index, key = 0 }: Selected, at: number, value?: Json) => {
    const keys = tracks[index]?.keys ?? [];
    if (list === "marker") return setKey(path, ["marker", index, "time"], at);
    return setKeys(index, withKey(keys.toSpliced(key, 1), [at, value ?? keys[key]?.[1] ?? 0]));
  };
  const remove = ({ list = "track", index, key }: Selected) => {
    const isOneOfSeveral = key !== undefined && (tracks[index]?.keys.length ?? 0) > 1;
    setKey(path, isOneOfSeveral ? [list, index, "keys", key] : [list, index], undefined);
    select(WHOLE);
  };
  const addTrack = async () => {
    const components = [...state().classes.keys()]
      .filter((name) => isA(name, "epok.ActorComponent"))
      .map(shortName);
    const choices = [undefined, ...components].flatMap((component) =>
      drivable(component ?? timeline.class).map(({ name, doc, schema, default: start }) => ({
        label: component ? `${component} ${name}` : name,
        detail: doc,
        value: { property: name, component, keys: [[snapped(time), start ?? blank(schema)]] },
      })),
    );
    const track = await choose("The property to drive", choices);
    if (track && (await setKey(path, ["track", tracks.length], track)))
      select({ list: "track", index: tracks.length, key: 0 });
  };
  const addMarker = async () => {
    const event = await askText("The method that the marker calls");
    if (event) setKey(path, ["marker", markers.length], { time: snapped(time), event });
  };
  const play = async () => {
    if (!isRunning && time >= lengthOf(timeline)) await control("timeline", { action: "restart" });
    control("timeline", { action: "pause", paused: isRunning });
  };

  const { list, index, key } = selected;
  const table = list ? timeline[list]?.[index] : timeline;
  const track = list === "track" ? tracks[index] : undefined;
  const keyframe = track?.keys[key ?? -1];
  const keyRow = (name: string, schema: Schema, value: Json, change: (next: Json) => unknown) => (
    <Row
      {...{ name, schema }}
      source={path}
      origin="default"
      values={[value]}
      onChange={(next) => change(next(value))}
    />
  );
  return (
    <div className="split">
      <div className="stack">
        <Screen name="timeline" label="The timeline, on the console" />
        <div className="bar">
          <Button
            icon={isRunning ? "pause" : "play"}
            label={isRunning ? "Pause the timeline" : "Play the timeline"}
            onClick={play}
          />
          <Button icon="add" onClick={addTrack}>
            Track
          </Button>
          <Button icon="add" disabled={!track} onClick={() => addKey(index, snapped(time))}>
            Key
          </Button>
          <Button icon="add" onClick={addMarker}>
            Marker
          </Button>
          <span className="grow" />
          <Button
            icon="trash"
            label="Remove what is selected"
            disabled={!list}
            onClick={() => remove(selected)}
          />
          <Button
            icon="sliders"
            label="The timeline's own settings"
            pressed={!list}
            onClick={() => select(WHOLE)}
          />
        </div>
        <Lanes
          {...{ timeline, time, selected }}
          onSeek={seek}
          onSelect={select}
          onAddKey={addKey}
          onMove={move}
          onRemove={remove}
        />
      </div>
      <div className="side scroll form">
        {track && keyframe && (
          <>
            <h2>Key</h2>
            {keyRow("time", { type: "number" }, keyframe[0], (at) => move(selected, Number(at)))}
            {keyRow("value", schemaOf(timeline, track), keyframe[1], (value) =>
              move(selected, keyframe[0], value),
            )}
          </>
        )}
        <h2>{list === "track" ? "Track" : list ? "Marker" : "Timeline"}</h2>
        {table && (
          <TableForm
            file={path}
            keys={list ? [list, index] : []}
            schema={(list ? form.schema.properties?.[list]?.items : form.schema) ?? {}}
            table={table as Table}
            except={["track", "marker", "keys"]}
          />
        )}
      </div>
    </div>
  );
}
