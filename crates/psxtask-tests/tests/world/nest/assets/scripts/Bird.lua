local Bird = zoo.Animal:extend()

Bird.speed = 1.0
Bird.wings = 2
Bird.speed_at_start = epok.Hidden(0.0)

function Bird:begin_play()
    self.speed_at_start = self.speed
end

return Bird
