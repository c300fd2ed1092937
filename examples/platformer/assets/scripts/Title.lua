--- The first screen, which reads the best score from the memory card.
---@class Title : Menu
local Title = Menu:extend()

---@async
function Title:begin_play()
    if epok.store.status() == epok.StoreStatus.Idle then
        epok.store.load()
    end
    self:wait_for_start()
    epok.request_scene("meadow")
end

return Title
