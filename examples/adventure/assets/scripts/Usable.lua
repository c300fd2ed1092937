--- Something that the hero can walk up to and use. Its collider is in the layer `Hero.USABLE`.
---@class Usable : epok.Actor3D
local Usable = epok.Actor3D:extend()

--- What the screen calls using it.
Usable.prompt = "Look"
Usable.fanfare = epok.AssetRef("AudioClip", "assets/sounds/fanfare.ogg")

--- The hero stands still until this returns.
---@async
---@param hero Hero
function Usable:use(hero) end

---@async
---@param line Text
function Usable:say(line)
    epok.find("Dialogue"):ask(line, "", "", "")
end

return Usable
