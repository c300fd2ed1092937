---@class Armoured : Target
local Armoured = Target:extend()

---@override
function Armoured:hit(amount) return Armoured.super.hit(self, amount / 2) end

return Armoured
