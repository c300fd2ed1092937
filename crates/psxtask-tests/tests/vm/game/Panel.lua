local Panel = epok.UIActor:extend()

function Panel:tick(delta_seconds)
    self.rect_size.x = self.rect_size.x + 8
    self.rect_position = self.rect_size / 2
end

return Panel
