---@class Coin : epok.Actor3D
local Coin = epok.Actor3D:extend()

Coin.worth = 1

function Coin:begin_play()
    epok.log("a coin of ", self.worth)
    epok.store.set("worth", self.worth)
end

return Coin
