import { useEffect } from "react";
import { useProblems } from "../panels/messages";
import { dismiss, state, useEditor } from "../store";
import { Button } from "../ui/Button";
import { below, Dialogs, menu } from "../ui/dialogs";
import { Icon } from "../ui/Icon";
import { keyOf, Problem } from "../ui/Place";
import { CommandButton } from "./CommandButton";
import { allCommands, asChoice, COMMANDS, MENUS, onKeyDown, onPaste } from "./commands";
import { Dock } from "./Dock";
import { showPanel } from "./documents";
import { StartPage } from "./StartPage";

export function App() {
  const root = useEditor(({ game }) => (game ? game.root : game));
  const isClosed = useEditor((now) => now.isClosed);
  return (
    <>
      {isClosed && (
        <div className="banner" role="alert">
          The editor has stopped. Everything that was shown as saved is in your files. Run{" "}
          <code>cargo xtask edit</code> to go on.
        </div>
      )}
      {root === null && <StartPage />}
      {root && <Workbench key={root} />}
      <Dialogs />
      <Toasts />
    </>
  );
}

function Workbench() {
  const name = useEditor(({ game }) => game?.name);
  const isPaused = useEditor(({ screens }) => screens.game?.state === "paused");
  useEffect(() => {
    const stop = new AbortController();
    document.title = `${name} – psxtask`;
    addEventListener("keydown", onKeyDown, stop);
    addEventListener("paste", onPaste, stop);
    addEventListener(
      "beforeunload",
      (event) => (state().unsaved.length || state().saving) && event.preventDefault(),
      stop,
    );
    // A file that misses the content browser must not replace the page.
    for (const type of ["dragover", "drop"] as const) {
      addEventListener(
        type,
        (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
        stop,
      );
    }
    return () => stop.abort();
  }, [name]);
  return (
    <>
      <header className="bar top">
        <h1>{name}</h1>
        <nav className="bar grow" aria-label="Menus">
          {MENUS.map((title) => (
            <Button
              key={title}
              className="plain"
              aria-haspopup="menu"
              onClick={(event) =>
                menu(
                  below(event.currentTarget),
                  allCommands()
                    .filter((it) => it.menu === title)
                    .map(asChoice),
                )
              }
            >
              {title}
            </Button>
          ))}
          <span className="divider" />
          <CommandButton command={COMMANDS.undo} icon="undo" />
          <CommandButton command={COMMANDS.redo} icon="redo" />
          <CommandButton command={COMMANDS.palette} icon="search" />
        </nav>
        <StatusLine />
        <span className="divider" />
        <CommandButton command={COMMANDS.play} icon="play" />
        <CommandButton command={COMMANDS.playScene} icon="playScene" />
        <CommandButton command={COMMANDS.pause} icon="pause" pressed={isPaused} />
        <CommandButton command={COMMANDS.step} icon="step" />
        <CommandButton command={COMMANDS.stop} icon="stop" />
      </header>
      <main className="dock">
        <Dock />
      </main>
    </>
  );
}

function StatusLine() {
  const progress = useEditor((now) => now.progress);
  const saved = useEditor(({ saving, unsaved, isClosed }) =>
    isClosed ? "Stopped" : saving ? "Saving…" : unsaved.length ? "Unsaved text" : "Saved",
  );
  const problems = useProblems();
  const errors = problems.filter((it) => it.severity === "error").length;
  return (
    <>
      <span className="dim progress">{progress}</span>
      <output className="dim">{saved}</output>
      <Button
        className={`plain ${problems.length ? "" : "quiet"}`}
        title="Problems"
        onClick={() => showPanel("problems")}
      >
        <Icon name="error" />
        {errors} <span className="unseen">errors</span>
        <Icon name="warning" />
        {problems.length - errors} <span className="unseen">warnings</span>
      </Button>
    </>
  );
}

function Toasts() {
  const toasts = useEditor((now) => now.toasts);
  return (
    <section className="toasts" aria-label="Messages" aria-live="polite">
      {toasts.map(({ id, text, isError, diagnostics }) => (
        <div
          key={id}
          className={`toast ${isError ? "error" : ""}`}
          role={isError ? "alert" : undefined}
        >
          <div className="grow">
            {text}
            <ul>
              {diagnostics.slice(0, 4).map((it) => (
                <Problem
                  key={keyOf(it)}
                  diagnostic={
                    text.toLowerCase().endsWith(it.message.toLowerCase())
                      ? { ...it, message: "" }
                      : it
                  }
                />
              ))}
            </ul>
          </div>
          <Button icon="close" label="Dismiss" onClick={() => dismiss(id)} />
        </div>
      ))}
    </section>
  );
}
