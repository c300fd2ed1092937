// A file's preview, its settings, and the places that use it.

import { useState } from "react";
import { fileName } from "../classes";
import { ask, askForBytes } from "../connection";
import { FileForm } from "../form/FileForm";
import { Section } from "../form/Row";
import { type Asset, useAsset } from "../scene/assets";
import { useThumbnail } from "../scene/thumbnails";
import { Screen, useSubject } from "../screen/Screen";
import { playFile } from "../screen/speaker";
import { kindOf, openFile } from "../shell/documents";
import { report } from "../store";
import { useAnswer } from "../sync";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { fileIcon } from "../ui/icons";
import { Place } from "../ui/Place";

const HAS_SETTINGS = ["Mesh", "Texture", "AudioClip", "Font", "TileMap"];

export function FileInspector({ path }: { path: string }) {
  const isManifest = path === "Cargo.toml";
  const kind = kindOf(path);
  const uses = useAnswer(() => ask("uses", { path }), [path]);
  const listen = () =>
    askForBytes("download", { path })
      .then(([, bytes]) => playFile(bytes))
      .catch(report);
  return (
    <>
      <div className="bar heading">
        <Icon name={isManifest ? "sliders" : fileIcon(kind)} />
        <h2 className="grow">{isManifest ? "Game settings" : fileName(path)}</h2>
      </div>
      {["Mesh", "Texture", "TileMap"].includes(kind) && <Picture {...{ path, kind }} />}
      {kind === "AudioClip" && (
        <Button className="wide" icon="play" onClick={listen}>
          Listen
        </Button>
      )}
      {isManifest || HAS_SETTINGS.includes(kind) ? (
        <Section name="Settings" icon="sliders">
          <FileForm path={path} />
        </Section>
      ) : (
        <Button className="wide" onClick={() => openFile(path)}>
          Open
        </Button>
      )}
      {!isManifest && Array.isArray(uses) && (
        <Section name="Used by" icon="search">
          {uses.length === 0 && <p className="dim">No other file names it.</p>}
          {uses.slice(0, 50).map((location) => (
            <div key={JSON.stringify(location)}>
              <Place location={location} />
            </div>
          ))}
        </Section>
      )}
    </>
  );
}

function Picture({ path, kind }: { path: string; kind: string }) {
  const asset = useAsset(kind, path);
  const picture = useThumbnail(kind, path);
  const [clip, setClip] = useState("");
  if (asset instanceof Error) return <p className="failure">{asset.message}</p>;
  const [image] = asset?.images ?? [];
  return (
    <div className="preview">
      {asset && clip ? (
        <Clip {...{ path, clip, asset }} />
      ) : (
        picture && <img src={picture} alt={`A preview of ${fileName(path)}`} />
      )}
      <div className="bar">
        <span className="dim grow">
          {kind === "Mesh"
            ? `${asset?.triangles ?? "…"} triangles`
            : kind === "Texture" && image && `${image.width} × ${image.height}`}
        </span>
        {asset && kind === "Mesh" && asset.clips.length > 0 && (
          <select aria-label="Clip" value={clip} onChange={(event) => setClip(event.target.value)}>
            <option value="">At rest</option>
            {asset.clips.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
      </div>
    </div>
  );
}

function Clip({ path, clip, asset }: { path: string; clip: string; asset: Asset }) {
  useSubject("model", {
    kind: "model",
    path,
    clip,
    center: asset.sphere.center.toArray(),
    radius: asset.sphere.radius,
  });
  return <Screen name="model" label="The clip, on the console" />;
}
