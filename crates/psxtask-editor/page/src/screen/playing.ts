import { ask } from "../connection";
import type { Control, ScreenName } from "../protocol";
import { showPanel } from "../shell/documents";
import { report, setState, state } from "../store";
import { wakeSpeaker } from "./speaker";

export function control(screen: ScreenName, control: Control): Promise<unknown> {
  return ask("screen", { screen, control }).catch(report);
}

export function isPlaying(): boolean {
  return (state().screens.game?.state ?? "stopped") !== "stopped";
}

/** Starts the game, in its first scene or in the one in this file. */
export async function play(scene: string | null, profile = false): Promise<void> {
  wakeSpeaker();
  showPanel("game");
  await control("game", { action: "start", subject: { kind: "game", scene, profile } });
  setState({ showsLive: true });
  document.querySelector<HTMLElement>('[data-panel="game"] canvas')?.focus();
}
