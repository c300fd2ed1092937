---@class References : Suite
local References = Suite:extend()

References.plain = epok.ActorRef(Target)
References.armoured = epok.ActorRef(Target)
References.nobody = epok.ActorRef(Target)
References.made = epok.ActorRef(Target)
References.twin = epok.ActorRef(References)
References.count = 0

function References:begin_play()
    self:holds(self.plain:hit(4) == 6 and self.armoured:hit(4) == 8)
    self:holds(self.plain.friend == self.armoured and self.plain ~= self.armoured)
    self.plain.friend.marks[2] = self.plain.health + self.plain:hit(1) + self.plain.health
    self:holds(self.armoured.marks[2] == 16)
    self.plain.position = self.plain.position + epok.Vector3(1, 0, 0)
    self:holds(epok.component(self.plain, "Badge").position == epok.Vector3(1, 5, 0))
    self:holds(epok.component(self.plain, "Badge").rank == 4)

    self:holds(self.nobody:hit(self:note(7)) == 0 and self.nobody.health == 0) -- miss
    self.nobody.health = self:note(8) -- miss
    self:noted(78)

    -- A reference may be to the running object itself.
    self.twin = self
    self.count = 1
    self.twin.count = 2147483647
    self:holds(self.count + 1 == 2147483647)

    self.made = epok.spawn("Target", epok.Vector3(1, 2, 3))
    self.made.health = 77
    self:holds(self:living() == 2 and not epok.is_valid(self.made))
    self.plain:destroy()
end

---@return Int32
function References:living()
    local count = 0
    for _ in epok.actors("Target") do count = count + 1 end
    return count
end

function References:tick(delta_seconds)
    self:holds(self.made.began_with == 77 and self.made.position == epok.Vector3(1, 2, 3))
    self:holds(self.plain.health == 0 and self.plain ~= self.nobody) -- miss
    for target in epok.actors("Target") do self:note(target.health % 10) end
    self:noted(87)
    self:holds(self.armoured:descend(32) == 32)
    self.made = nil
    self:holds(self.made == self.nobody)
    self.finished = true
    self:set_wants_tick(false)
end

return References
