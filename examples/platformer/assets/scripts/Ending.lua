--- Shows the final score, and saves it if it is the best yet.
---@class Ending : Menu
local Ending = Menu:extend()

Ending.score = epok.ComponentRef(epok.TextComponent)

---@async
function Ending:begin_play()
    local score = epok.store.get("score", 0)
    epok.store.remove("score")
    self.score.number = score
    if score > epok.store.get("best", 0) then
        self.best.text = "A new best!"
        epok.store.set("best", score)
        epok.store.save()
    end
    self:wait_for_start()
    epok.request_scene("title")
end

return Ending
