---@class Teller : epok.Actor3D
local Teller = epok.Actor3D:extend()

Teller.Kind = { Herb = 0, Key = 1 }
Teller.Item = epok.Record({ name = "", kind = Teller.Kind.Herb, count = 0, weight = 1.5 })
Teller.items = epok.Array(2, Teller.Item())
Teller.scores = epok.Array(400, 0)
Teller.line = ""

---@async
function Teller:begin_play()
    epok.start(self:listen())
    epok.start(self:blink(3))
    local name = "Mira " .. epok.time.ticks()
    local answer = self:ask(name)
    epok.log(name, " has ", answer, " on ", epok.time.ticks())
end

---@async
---@param who Text
---@return Int32
function Teller:ask(who)
    epok.wait_ticks(10)
    return #who
end

---@async
function Teller:listen()
    epok.log("heard ", epok.wait_event("bell"), " for ", self, " or " .. epok.name(self))
end

---@async
---@param times Int32
function Teller:blink(times)
    epok.log("blink ", times)
    epok.wait(1.0)
end

function Teller:tick(delta_seconds)
    if epok.input.pressed(epok.Button.Square) then
        self.line = "A line that an edit removes"
        self.items[2] = Teller.Item({ name = "Clé " .. 2, kind = Teller.Kind.Key, count = -300 })
    elseif epok.input.pressed(epok.Button.Triangle) then
        epok.events.send("bell", #self.line)
    elseif epok.input.pressed(epok.Button.Cross) then
        self:keep()
    elseif epok.input.pressed(epok.Button.Circle) then
        self:recall()
    end
end

---@async
function Teller:keep()
    for index = 1, 400 do
        self.scores[index] = 1000 * index
    end
    epok.store.set("bag " .. 1, self.items)
    epok.store.set("scores", self.scores)
    epok.store.set("place", self.position)
    epok.store.set("best", 7)
    epok.store.save(2)
    epok.log("saved ", epok.store.wait(), " on ", epok.time.ticks())
end

---@async
function Teller:recall()
    epok.store.load(2)
    epok.store.wait()
    self.items = epok.store.get("bag 1", self.items)
    self.scores = epok.store.get("scores", self.scores)
    epok.log(epok.store.get("place", epok.Vector3(0, 0, 0)), " ", epok.store.get_int("best", 0))
    epok.log(epok.store.get("best", "another type"))
end

return Teller
