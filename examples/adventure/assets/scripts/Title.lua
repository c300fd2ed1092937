---@class Title : epok.SceneScriptActor
local Title = epok.SceneScriptActor:extend()

Title.menu = epok.ComponentRef(epok.MenuComponent)
Title.first_room = epok.SceneRef("garden")

---@async
function Title:begin_play()
    epok.store.load()
    local has_save = epok.store.wait() == epok.StoreStatus.Done
    self.menu.disabled[2] = not has_save
    if has_save then
        self.menu.focus = 2
    end
    if self.menu:choose() == 1 then
        epok.store.clear()
    end
    epok.wait_end(epok.screen.fade(1.0, 0.4))
    epok.request_scene(epok.store.get("room", self.first_room))
end

return Title
