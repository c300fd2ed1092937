---@class Vandal : epok.Actor3D
local Vandal = epok.Actor3D:extend()

function Vandal:tick(delta_seconds)
    local is_calm = not epok.input.pressed(epok.Button.Circle)
    assert(is_calm, "not calm") -- assert
    local turns = 0
    while epok.input.held(epok.Button.Square) do turns = turns + 1 end -- runaway
end

return Vandal
