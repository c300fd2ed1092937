--# profile 2
--# Cube.lua
local Cube = epok.Actor3D:extend()

---@param amount Fixed
function Cube:hit(amount) end
function Cube:begin_play()
    epok.request_scene("cav")
    game.later("hti")
    game.later("hit")
    game.title(1)
    game.title("a\0b")
    game.say("a" .. "b")
end

return Cube
--# expected
-- Cube.lua:6:24: Unknown scene cav
--   did you mean `cave`?
-- Cube.lua:7:16: Cube has no method hti
--   did you mean `hit`?
-- Cube.lua:8:16: hit is not a public method with no parameters
--   pass its values in properties
-- Cube.lua:9:16: Expected Text, found a number
--   no value changes its type by itself
-- Cube.lua:10:16: Text cannot hold a zero byte
--   remove it
