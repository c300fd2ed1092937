// The game, on the emulated console.

import { type KeyboardEvent, useEffect, useRef } from "react";
import { useEditor } from "../store";
import { Button } from "../ui/Button";
import { isPadKey, KEYS_HELP, readPads } from "./pads";
import { control, isPlaying, play } from "./playing";
import { Screen } from "./Screen";

const PAD_PERIOD = 8;

export function GameView() {
  const isRunning = useEditor(isPlaying);
  const state = useEditor(({ screens }) => screens.game?.state);
  const live = useEditor((now) => now.live.game);
  const held = useRef(new Set<string>());
  const sent = useRef("");
  const send = () => {
    const pads = readPads(held.current);
    if (sent.current !== JSON.stringify(pads)) control("game", { action: "pads", pads });
    sent.current = JSON.stringify(pads);
  };
  // A gamepad has no events, and has to be asked.
  useEffect(() => {
    const timer = state === "running" ? setInterval(send, PAD_PERIOD) : 0;
    return () => clearInterval(timer);
  });
  const onKey = (event: KeyboardEvent) => {
    if (!isPadKey(event.code) || (event.type === "keydown" && (event.ctrlKey || event.metaKey)))
      return;
    event.preventDefault();
    held.current[event.type === "keydown" ? "add" : "delete"](event.code);
    send();
  };
  return (
    <>
      <div className="bar">
        <span className="dim grow">{KEYS_HELP}</span>
        {isRunning && live && (
          <span className="dim">
            {live.scene}, tick {live.tick}
            {state === "paused" && ", paused"}
          </span>
        )}
      </div>
      <Screen
        name="game"
        label="The game"
        role="application"
        tabIndex={0}
        onKeyDown={onKey}
        onKeyUp={onKey}
        onBlur={() => held.current.clear()}
      >
        {!isRunning && (
          <Button className="primary middle" icon="play" onClick={() => play(null)}>
            Play the game
          </Button>
        )}
      </Screen>
    </>
  );
}
