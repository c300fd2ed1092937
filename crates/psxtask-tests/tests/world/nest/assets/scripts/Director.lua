local Director = epok.SceneScriptActor:extend()

Director.order = 0
Director.refused = 0
Director.grandmother = epok.ActorRef()
Director.mother = epok.ActorRef()

function Director:tick(delta_seconds)
    self.order = zoo.take_order()
    if epok.input.pressed(epok.Button.Cross) then
        for _ = 1, 5 do
            if epok.spawn("Egg", self.grandmother) == epok.find("Egg") then
                self.refused = self.refused + 1
            end
        end
    elseif epok.input.pressed(epok.Button.Circle) then
        self.mother:destroy()
    elseif epok.input.pressed(epok.Button.Square) then
        self.grandmother:set_active(not self.grandmother:is_active())
    elseif epok.input.pressed(epok.Button.Start) then
        epok.request_scene("cave")
    end
end

return Director
