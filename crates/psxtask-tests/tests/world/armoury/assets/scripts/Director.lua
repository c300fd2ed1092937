local Director = epok.SceneScriptActor:extend()
Director.hero = epok.ActorRef(Knight)
Director.first = epok.ActorRef(Knight)

function Director:tick(delta_seconds)
    if epok.input.pressed(epok.Button.Cross) then
        local knight = epok.spawn("Knight", epok.Vector3(10.0, 0.0, 0.0))
        if not epok.is_valid(self.first) then
            self.first = knight
        end
    end
    if epok.input.pressed(epok.Button.Circle) then
        self.hero:destroy()
    end
    if epok.input.pressed(epok.Button.Square) then
        self.first.drops = true
        self.first:destroy()
    end
end

return Director
