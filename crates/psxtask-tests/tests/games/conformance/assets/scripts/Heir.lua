---@class Heir : Parent
local Heir = Parent:extend()

Heir.placed = 0.5
Heir.hidden = epok.Hidden(7)

---@override
function Heir:describe(base) return Heir.super.describe(self, base) * 10 + 3 end

---@override
function Heir:rank() return 2 end

function Heir:begin_play()
    Heir.super.begin_play(self)
    self:noted(1)
    self:same(self:describe(8), 8123)
    self:same(self:describe_natively(), 9123)
    self:same(self:ask_rank(), 2)
    self:same(Heir.super.rank(self), 1)
    self:same(Heir.super.ask_rank(self), 2)
    -- The scene's values are in place, and C++ shares the inherited fields.
    self:same_raw(self.placed, 10240)
    self:same(self.class * 10 + self.hidden, 67)
    self.health = self.health - 1
    self:wound(9)
    self:same(self.health, 40)
    self:holds(self.mood == 200 and self.mood ~= -56 and self.mood ~= 456 and self.mood > 0)
    self:same_raw(self.position.y + self.scale.x, 12288)
    self:finish()
end

return Heir
