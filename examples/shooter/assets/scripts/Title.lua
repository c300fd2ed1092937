---@class Title : epok.SceneScriptActor
local Title = epok.SceneScriptActor:extend()

Title.best = epok.ComponentRef(epok.TextComponent)
Title.prompt = epok.ComponentRef(epok.TextComponent)

function Title:begin_play()
    if epok.store.status() == epok.StoreStatus.Idle then
        epok.store.load()
    end
end

function Title:tick(delta_seconds)
    -- A load replaces every value when it ends, so the game must not start before then.
    if epok.store.status() == epok.StoreStatus.Busy then
        return
    end
    self.best.number = epok.store.get("best", 0)
    self.prompt.visible = epok.time.ticks() % 60 < 40
    if epok.input.pressed(epok.Button.Start) then
        epok.store.set("score", 0)
        epok.request_scene("outpost")
    end
end

return Title
