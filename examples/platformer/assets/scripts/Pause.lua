--- Start stops the game and opens a menu.
---@class Pause : epok.UIActor
local Pause = epok.UIActor:extend()

Pause.menu = epok.ComponentRef(epok.MenuComponent)

---@async
function Pause:begin_play()
    self:set_ticks_when_paused(true)
    while true do
        epok.wait_until(epok.input.pressed(epok.Button.Start))
        epok.time.set_paused(true)
        epok.music.pause()
        if self.menu:choose() == 2 then
            epok.store.remove("score")
            epok.request_scene("title")
        end
        epok.music.resume()
        epok.time.set_paused(false)
    end
end

return Pause
