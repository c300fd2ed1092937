// The files under `assets`.

import { type KeyboardEvent, type MouseEvent, useRef, useState } from "react";
import { fileName } from "../classes";
import type { FileEntry } from "../protocol";
import { useThumbnail } from "../scene/thumbnails";
import { place } from "../shell/actorActions";
import { asChoice, COMMANDS } from "../shell/commands";
import { openFile, openIn } from "../shell/documents";
import { importFiles, moveFile, removeFile, renameFile } from "../shell/fileActions";
import { setState, useEditor } from "../store";
import { Button } from "../ui/Button";
import { below, menu } from "../ui/dialogs";
import { dropTarget, FILE } from "../ui/drag";
import { Empty } from "../ui/Empty";
import { Icon } from "../ui/Icon";
import { fileIcon } from "../ui/icons";

const ROOT = "assets";
const FOLDER = "Folder";
const MOST_SHOWN = 500;

/** A folder's folders and then its files, or with a query, the files that match anywhere. */
function entriesOf(files: FileEntry[], folder: string, query: string): FileEntry[] {
  // The inspector shows an asset's settings.
  const shown = files.filter((file) => file.kind !== "Settings");
  if (query) return shown.filter((file) => file.path.toLowerCase().includes(query));
  const inside = shown.filter((file) => file.path.startsWith(`${folder}/`));
  const folderOf = ({ path }: FileEntry) =>
    path.slice(0, path.indexOf("/", folder.length + 1) + 1).slice(0, -1);
  const folders = [...new Set(inside.map(folderOf))]
    .filter(Boolean)
    .map((path) => ({ path, kind: FOLDER }));
  return [...folders, ...inside.filter((file) => !folderOf(file))];
}

function into(folder: string) {
  return dropTarget({
    [FILE]: (path) => path !== folder && moveFile(path, `${folder}/`),
    Files: (_, event) => importFiles([...event.dataTransfer.files], folder),
  });
}

export function Content() {
  const files = useEditor((now) => now.files);
  const [chosen, setFolder] = useState(ROOT);
  const [query, setQuery] = useState("");
  const picker = useRef<HTMLInputElement>(null);
  const folder = files.some((file) => file.path.startsWith(`${chosen}/`)) ? chosen : ROOT;
  const entries = entriesOf(files, folder, query.trim().toLowerCase());
  const trail = folder.split("/").map((_, depth, parts) => parts.slice(0, depth + 1).join("/"));
  const { newScene, newScript, newBlueprint, newTimeline, newEffect } = COMMANDS;
  return (
    <>
      <div className="bar">
        <Button
          icon="add"
          onClick={(event) =>
            menu(
              below(event.currentTarget),
              [newScene, newScript, newBlueprint, newTimeline, newEffect].map(asChoice),
            )
          }
        >
          New
        </Button>
        <Button icon="up" onClick={() => picker.current?.click()}>
          Import
        </Button>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) =>
            importFiles([...(target.files ?? [])], folder).then(() =>
              Object.assign(target, { value: "" }),
            )
          }
        />
        <nav className="bar grow trail" aria-label="Folders">
          {trail.map((path) => (
            <Button key={path} className="plain" onClick={() => setFolder(path)} {...into(path)}>
              {fileName(path)}
            </Button>
          ))}
        </nav>
        <input
          type="search"
          aria-label="Search the files"
          placeholder="Search"
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
      </div>
      <div className="tiles scroll" {...into(folder)}>
        {entries.length === 0 && (
          <Empty>{query ? "Nothing matches." : "Drop models, images and sounds here."}</Empty>
        )}
        {entries.slice(0, MOST_SHOWN).map((entry) => (
          <Tile
            key={entry.path}
            entry={entry}
            onOpen={() => (entry.kind === FOLDER ? setFolder(entry.path) : openFile(entry.path))}
          />
        ))}
        {entries.length > MOST_SHOWN && (
          <Empty>Search to see the other {entries.length - MOST_SHOWN}.</Empty>
        )}
      </div>
    </>
  );
}

function Tile({ entry: { path, kind }, onOpen }: { entry: FileEntry; onOpen: () => void }) {
  const isInspected = useEditor((now) => now.inspected === path);
  const picture = useThumbnail(kind, path);
  const isFolder = kind === FOLDER;
  const onContextMenu = (event: MouseEvent) => {
    event.preventDefault();
    menu({ x: event.clientX, y: event.clientY }, [
      { label: "Open", value: onOpen, aside: "Enter" },
      { label: "Open as text", value: () => openIn("code", path), isDisabled: isFolder },
      { label: "Add to the scene", value: () => place({ file: path }), isDisabled: isFolder },
      { label: "Rename or move…", value: () => renameFile(path), aside: "F2" },
      { label: "Delete", value: () => removeFile(path), aside: "Delete", isDisabled: isFolder },
    ]);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const action = { Enter: onOpen, F2: () => renameFile(path), Delete: () => removeFile(path) }[
      event.key
    ];
    if (action) event.preventDefault();
    action?.();
  };
  return (
    <button
      type="button"
      className={`tile kind-${kind}`}
      title={path}
      aria-current={isInspected}
      draggable
      onDragStart={(event) => event.dataTransfer.setData(FILE, path)}
      onClick={() => isFolder || setState({ inspected: path })}
      onDoubleClick={onOpen}
      {...{ onContextMenu, onKeyDown }}
      {...(isFolder ? into(path) : {})}
    >
      {picture ? (
        <img src={picture} alt="" draggable={false} />
      ) : (
        <Icon name={isFolder ? "folder" : fileIcon(kind)} />
      )}
      <span>{fileName(path)}</span>
    </button>
  );
}
