// What the editor shows where there is no game.

import { fileName, title } from "../classes";
import { ask } from "../connection";
import { report } from "../store";
import { useAnswer } from "../sync";
import { Button } from "../ui/Button";
import { Icon, type IconName } from "../ui/Icon";

const TEMPLATES: Record<string, [IconName, string]> = {
  cube: ["cube", "One actor and one script: the least that runs."],
  adventure: ["scene", "A 3D adventure with animation, dialogue and saves."],
  platformer: ["grid", "A 2D game on a Tiled map."],
  shooter: ["sparks", "A 3D arena, with music and a best score."],
  blueprints: ["nodes", "A small game with no Lua."],
};

export function StartPage() {
  const start = useAnswer(() => ask("start", {}), []);
  if (!start || start instanceof Error) return null;
  const open = (folder: string) => ask("open_game", { folder }).catch(report);
  const create = (data: FormData) =>
    ask("new_game", {
      folder: String(data.get("folder")),
      template: String(data.get("template")),
    }).catch(report);
  const submit =
    (action: (data: FormData) => unknown) => (event: React.SyntheticEvent<HTMLFormElement>) => {
      event.preventDefault();
      action(new FormData(event.currentTarget));
    };
  return (
    <main className="start">
      <h1>psxtask</h1>
      <p className="dim">Make a game for the PlayStation.</p>
      <form onSubmit={submit(create)}>
        <h2>New game</h2>
        {start.templates.map((name) => (
          <label className="card" key={name}>
            <input type="radio" name="template" value={name} defaultChecked={name === "cube"} />
            <Icon name={TEMPLATES[name]?.[0] ?? "file"} />
            <span>
              {title(name)}
              <span className="hint">{TEMPLATES[name]?.[1]}</span>
            </span>
          </label>
        ))}
        <div className="bar">
          <input
            className="grow"
            name="folder"
            aria-label="The new game's folder"
            defaultValue={`${start.folder}/my-game`}
            required
          />
          <Button type="submit" className="primary">
            Create
          </Button>
        </div>
      </form>
      <form onSubmit={submit((data) => open(String(data.get("folder"))))}>
        <h2>Recent games</h2>
        {start.recent.length === 0 && <p className="dim">None yet.</p>}
        {start.recent.map((folder) => (
          <button type="button" className="card" key={folder} onClick={() => open(folder)}>
            <Icon name="folder" />
            <span>
              {fileName(folder)}
              <span className="hint">{folder}</span>
            </span>
          </button>
        ))}
        <div className="bar">
          <input
            className="grow"
            name="folder"
            aria-label="A game's folder"
            placeholder="A game's folder"
            required
          />
          <Button type="submit">Open</Button>
        </div>
      </form>
    </main>
  );
}
