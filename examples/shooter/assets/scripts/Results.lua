--- Shows the score after a victory or a defeat, and saves it if it is the best.
---@class Results : epok.SceneScriptActor
local Results = epok.SceneScriptActor:extend()

Results.summary = epok.ComponentRef(epok.TextComponent)
Results.note = epok.ComponentRef(epok.TextComponent)
Results.score = epok.Hidden(0)

---@async
function Results:begin_play()
    self.score = epok.store.get("score", 0)
    local best = epok.store.get("best", 0)
    self.summary.text = "SCORE " .. self.score .. "\nBEST " .. epok.math.max(self.score, best)
    if self.score > best then
        self.note.text = "A new record! Saving..."
        epok.store.set("best", self.score)
        epok.store.save()
        if epok.store.wait() == epok.StoreStatus.Done then
            self.note.text = "Your record is saved. Press START"
        else
            self.note.text = "Your record could not be saved. Press START"
        end
    end
    -- Start may have opened this scene, and counts as pressed until the tick ends.
    epok.wait_ticks(1)
    epok.wait_until(epok.input.pressed(epok.Button.Start))
    epok.request_scene("title")
end

return Results
