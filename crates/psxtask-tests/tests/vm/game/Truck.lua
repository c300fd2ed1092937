local Truck = CoveredRig:extend()

---@override
function Truck:amend(report)
    local copy = Truck.super.amend(self, report)
    if copy.ready and copy.gear == Gear.Reverse and self.gear == Gear.Low then
        copy.gear = Gear.High
        self.gear = Gear.Reverse
    end
    copy.where = epok.Vector3(copy.where.z, copy.where.x, copy.where.y) * 2
    for lap = 2, 4 do
        copy.laps[lap] = copy.laps[lap - 1] + 1
    end
    return copy
end

---@override
function Truck:weigh(load)
    return Truck.super.weigh(self, load) * 100
end

function Truck:begin_play()
    self:inspect()
    epok.log("say \"hi\" \\ ]] é ", self.last.where, " ", self.last.ready)
end

function Truck:tick(delta_seconds)
    self.scale.y = 3
    if epok.input.held(epok.Button.Start, 0) then
        self:crash()
    elseif epok.input.held(epok.Button.Select, 0) then
        self:tick_again()
    end
end

return Truck
