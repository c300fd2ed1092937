---@class Numbers : Check
local Numbers = Check:extend()

function Numbers:begin_play()
    self:signed()
    self:unsigned()
    self:fixed()
    self:literals()
    self:constant_operands()
    self:proven_ranges()
    self:finish()
end

function Numbers:signed()
    local max = self:i(2147483647)
    local min = self:i(-2147483648)
    local zero = self:i(0)
    local minus_one = self:i(-1)
    self:same(max - minus_one, 2147483647)
    self:same(min + minus_one, -2147483648)
    self:same(max + min, -1)
    self:same(zero - min, 2147483647)
    self:same(-min, 2147483647)
    self:same(max * max, 2147483647)
    self:same(max * min, -2147483648)
    self:same(min * minus_one, 2147483647)
    self:same(self:i(46340) * self:i(46340), 2147395600)
    self:same(self:i(46341) * self:i(46341), 2147483647)
    self:same(min / minus_one, 2147483647)
    self:same(min % minus_one, 0)
    self:same(max / zero, 0)
    self:same(max % zero, 0)
    self:same(self:i(-7) / self:i(2), -3)
    self:same(self:i(-7) % self:i(2), -1)
    self:same(self:i(7) % self:i(-2), 1)
    self:holds(min < max and minus_one < zero)
end

function Numbers:unsigned()
    local max = self:u(4294967295)
    local half = self:u(0x80000000)
    local one = self:u(1)
    self:same_unsigned(max + one, 4294967295)
    self:same_unsigned(half + half, 4294967295)
    self:same_unsigned(one - half, 0)
    self:same_unsigned(max - half, 2147483647)
    self:same_unsigned(self:u(65536) * self:u(65536), 4294967295)
    self:same_unsigned(self:u(65536) * self:u(65535), 4294901760)
    self:same_unsigned(max / half, 1)
    self:same_unsigned(max % half, 2147483647)
    self:same_unsigned(max / (one - 1), 0)
    self:same_unsigned(max % (one - 1), 0)
    self:holds(one < half and half < max and max >= 0)
end

function Numbers:fixed()
    local max = self:raw(2147483647)
    local min = self:raw(-2147483648)
    local tiny = self:raw(1)
    local half = self:raw(2048)
    self:same_raw(max + tiny, 2147483647)
    self:same_raw(min - tiny, -2147483648)
    self:same_raw(-min, 2147483647)
    self:same_raw(-tiny * half, 0)
    self:same_raw(self:raw(-3) * half, -1)
    self:same_raw(max * half, 1073741823)
    self:same_raw(-max * half, -1073741823)
    self:same_raw(min * min, 2147483647)
    self:same_raw(self:raw(4096) / self:raw(12288), 1365)
    self:same_raw(self:raw(-4096) / self:raw(12288), -1365)
    self:same_raw(max / max, 4096)
    self:same_raw(min / half, -2147483648)
    self:same_raw(half / self:raw(0), 0)
    self:same(epok.to_int(self:raw(-8191)), -1)
    self:same(epok.to_int(max), 524287)
    self:same_raw(epok.to_fixed(self:i(524287)), 2147479552)
    self:same_raw(epok.to_fixed(self:i(524288)), 2147483647)
    self:same_raw(epok.to_fixed(self:i(-524289)), -2147483648)
end

function Numbers:literals()
    self:same_raw(0.1, 410)
    self:same_raw(3, 12288)
    self:same_raw(0.0001220703125, 1)
    self:same_raw(-0.0001220703125, -1)
    self:same_raw(0x1.8p1, 12288)
    self:same_raw(25e-2, 1024)
    self:same_raw(-524288, -2147483648)
    self:same_raw(7 / 2, 14336)
    self:same(7 / 2, 3)
    self:same(2147483647 + 1 - 1, 2147483646)
    self:same(-2147483648 / -1, 2147483647)
    self:same(-7 % 2 + 5 / 0, -1)
    self:same(2 + 3 * 4 - 10 / 5 % 3, 12)
    self:same_unsigned(1 - 2 + 3, 3)
end

function Numbers:constant_operands()
    self:same(self:i(1073741824) * 2, 2147483647)
    self:same(-2 * self:i(1073741824), -2147483648)
    self:same(self:i(-2147483648) / -1, 2147483647)
    self:same(self:i(-9) / 4, -2)
    self:same(self:i(-9) % 4, -1)
    self:same_raw(self:raw(-3) * 0.5, -1)
    self:same_raw(self:raw(-3) / 2, -1)
    self:same_raw(self:raw(1073741824) / 0.5, 2147483647)
    self:same_raw(self:raw(5) / 0, 0)
end

-- A check may be dropped only where it cannot fire; each of these sits just past that point.
function Numbers:proven_ranges()
    local max = self:i(2147483647)
    if max > 0 then self:same(max + 1, 2147483647) end
    if max <= 2147483647 or max < 5 then self:same(max + 1, 2147483647) end
    if not (max < 0) then self:same(-max - 2, -2147483648) end
    self:same(max % 3 + 2147483647, 2147483647)
    local doubled = epok.to_int(1.0)
    for _ = 1, 40 do doubled = doubled * 2 end
    self:same(doubled, 2147483647)
    for n = 2147483646, 2147483647 do doubled = n + 1 end
    self:same(doubled, 2147483647)
    for n = -1, 1 do doubled = 6 / n end
    self:same(doubled, 6)
    local big = self:raw(409600)
    if big > 0 and big <= 100 then self:same_raw(big * big, 40960000) end
end

return Numbers
