--- A screen that waits for Start, once the memory card is done.
---@class Menu : epok.SceneScriptActor
local Menu = epok.SceneScriptActor:extend()

Menu.best = epok.ComponentRef(epok.TextComponent)
Menu.prompt = epok.ComponentRef(epok.TextComponent)
Menu.start_sound = epok.AssetRef("AudioClip", "assets/sounds/select.wav")

function Menu:tick(delta_seconds)
    local ready = epok.store.status() ~= epok.StoreStatus.Busy
    self.best.number = epok.store.get("best", 0)
    self.prompt.visible = ready and epok.time.ticks() % 60 < 40
end

---@async
function Menu:wait_for_start()
    epok.store.wait()
    epok.wait_until(epok.input.pressed(epok.Button.Start))
    epok.audio.play(self.start_sound)
    epok.wait(0.25)
end

return Menu
