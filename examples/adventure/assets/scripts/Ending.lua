---@class Ending : epok.SceneScriptActor
local Ending = epok.SceneScriptActor:extend()

Ending.hero = epok.ComponentRef(epok.AnimatorComponent)

---@async
function Ending:begin_play()
    epok.wait(0.5)
    epok.wait_end(self.hero:play_once("Cheer", 0.1))
    epok.find("Dialogue"):ask("The Ember is home, and the valley will be warm tonight. Thank you!", "", "", "")
    epok.wait_end(epok.screen.fade(1.0, 1.0))
    epok.request_scene("title")
end

return Ending
