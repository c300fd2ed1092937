//! Emberkeep: a 3D adventure, written only in Lua. `art/make.py` makes its art and music.
