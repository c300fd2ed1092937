---@class Values : Suite
local Values = Suite:extend()

---@enum Values.Gear
Values.Gear = { Reverse = -1, Low = 1, High = 3 }
Values.RATIOS = epok.Const({ 0.5, 1, 2.5 })
Values.SIZE = epok.Const(3)
Values.gear = Values.Gear.Low
Values.drift = epok.Vector3(1, 2, 3)
Values.scores = { 10, 20, 30 }
Values.grid = epok.Array(2, epok.Array(Values.SIZE, epok.Vector2(1, 1)))

function Values:begin_play()
    self:vectors()
    self:arrays()
    self:conversions()
    self.finished = true
end

---@param vector Vector3
---@return Vector3
function Values:turn(vector)
    self.drift.x = 9
    vector = epok.Vector3(vector.y, vector.x, -vector.z)
    return vector
end

function Values:vectors()
    local copy = self.drift
    copy.y = 7
    self:holds(self.drift.y == 2 and copy == epok.Vector3(1, 7, 3) and copy ~= self.drift)
    self:holds(2 * copy - self.drift / 2 + -copy * 0.5 == epok.Vector3(1, 9.5, 3))
    self:holds(self.drift + self:turn(self.drift) == epok.Vector3(3, 3, 0))
    self:holds(self:turn(self.drift).y == 9)
    self:holds(copy * 500000 == epok.Vector3(500000, 524287.9998, 524287.9998))
    self:holds(copy / 0 == epok.Vector3(0, 0, 0))
    self.position = copy
    self.position = epok.Vector3(self.position.z, self.position.x, self.position.y)
    self:holds(self.position == epok.Vector3(3, 1, 7))
    self:holds(not epok.Hit3D().hit and epok.Hit3D().point.y == 0)
end

function Values:arrays()
    self:holds(#self.scores == 3 and #self.grid == 2 and #self.grid[1] == 3)
    self:holds(self.scores[1] == 10 and self.scores[3] == 30 and Values.RATIOS[3] == 2.5)
    self.scores[self:note(2)] = self:note(5)
    self:noted(25)
    self.scores[self:note(4)] = self:note(6) -- miss
    self:noted(46)
    self:holds(self.scores[0] == 0 and self.scores[-2147483648] == 0) -- miss
    self.grid[2][3].y = 4
    self.grid[1][4] = epok.Vector2(8, 8) -- miss
    self:holds(self.grid[2][1] == epok.Vector2(1, 1) and self.grid[2][3] == epok.Vector2(1, 4))
    local total = 0
    for index, score in ipairs(self.scores) do total = total + index * score end
    self:holds(total == 110)
end

function Values:conversions()
    self:holds(self.gear == Values.Gear.Low and self.gear > Values.Gear.Reverse)
    self.gear = Values.Gear.High
    self:holds(epok.Int32(self.gear) == 3 and Values.RATIOS[self.gear] == 2.5)
    local big = epok.UInt32(4294967295) - epok.UInt32(self.trace)
    self:holds(epok.Int32(big) == 2147483647 and epok.Fixed(big) == 524287.9998)
    self:holds(epok.UInt32(self.trace - 1) == 0 and epok.UInt32(self.drift.y + 0.9) == 2)
    self:holds(epok.Int32(epok.Button.Cross) == 14)
end

return Values
