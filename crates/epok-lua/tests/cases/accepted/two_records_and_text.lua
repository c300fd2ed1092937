--# profile 2
--# Pouch.lua
local GREETING = "Hello" .. ", "
local Pouch = epok.Actor3D:extend()
local WEIGHTS = { 1.5, 2 }

Pouch.Kind = { Herb = 0, Key = 4 }
Pouch.Item = epok.Record({ name = "", kind = Pouch.Kind.Key, class = 1, owner = epok.ActorRef(Pouch) })
Pouch.items = epok.Array(2, Pouch.Item({ name = "Herb" }))
Pouch.exit = epok.SceneRef("cave")

---@param values Fixed[]
---@return Fixed
function Pouch.last(values) return values[#values] % 1.0 end

function Pouch:tick(dt)
    local pair = Pair({ second = epok.Vector2(dt, Pouch.last(WEIGHTS)) })
    local both = { self.items[2], Pouch.Item({ class = pair.first }) }
    self.items = both
    for kind in epok.variants(Pouch.Kind) do epok.log(kind, both[1].name) end
    epok.events.send(GREETING .. Pouch.Kind(pair.first), #both[2].name)
    assert(epok.store.get("exit", self.exit) == "main", "lost")
end

return Pouch
--# Sack.lua
local Sack = Pouch:extend()
Sack.exit = epok.SceneRef()
return Sack
