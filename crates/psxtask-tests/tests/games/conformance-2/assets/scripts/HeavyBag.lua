---@class HeavyBag : Bag
local HeavyBag = Bag:extend()

HeavyBag.weight = 2

function HeavyBag:end_play(why) self:note(epok.Int32(why)) end

return HeavyBag
