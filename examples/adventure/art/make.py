"""Makes the game's textures, models and sound. It needs NumPy and FFmpeg."""

from pathlib import Path

import characters
import crypt_hall
import garden
import props
import sound
import textures


def folder(name: str) -> Path:
    path = Path(__file__).resolve().parents[1] / "assets" / name
    path.mkdir(parents=True, exist_ok=True)
    return path


if __name__ == "__main__":
    textures.write_all(folder("textures"))
    for models in characters, props, garden, crypt_hall:
        models.write_all(folder("meshes"))
    sound.write_all(folder("music"), folder("sounds"))
