---@class Texts : Suite
local Texts = Suite:extend()

local TEN = "0123456789"
local HUNDRED = TEN .. TEN .. TEN .. TEN .. TEN .. TEN .. TEN .. TEN .. TEN .. TEN

Texts.hero = "nobody"
Texts.greeting = ""
Texts.lines = epok.Array(3, "")
Texts.count = -12

--- Composes several times what the pool holds.
---@param text Text
---@return string
function Texts:churn(text)
    for number = 1, 700 do self.lines[3] = HUNDRED .. number end
    return text
end

function Texts:begin_play()
    self.greeting = "Hi, " .. self.hero .. "!"
    self:holds(self.greeting == "Hi, Zoé!" and self.greeting ~= "Hi" and #self.greeting == 8)
    self:holds(self.count .. " " .. 1.5 .. (self.count < 0) .. Bag.Kind.Key == "-12 1.5trueKey")
    self:holds(self.lines[1] .. self.lines[2] == "" and #self.lines[1] == 0)
    self:holds(epok.text.sub(self.greeting, 5, 7) == self.hero and epok.text.sub(self.greeting, -2) == "é!")
    self:holds(epok.text.sub(self.hero, 3, 2) == "" and epok.text.sub(self.hero, 0, 99) == self.hero)

    local long = HUNDRED .. HUNDRED .. HUNDRED
    self:holds(#long == 300 and epok.text.sub(long, 298, 300) == "789")
    -- The 191st byte is the first of an é.
    local cut = epok.text.sub(long, 1, 188) .. self.hero .. "x" -- miss
    self:holds(#cut == 190 and epok.text.sub(cut, -3) == "7Zo")

    local held = "held " .. self.count
    local rows = { "row " .. self.count, held }
    self.lines[1] = "kept " .. self.count
    local joined = ("left " .. self.count) .. self:churn("passed " .. self.count)
    self:holds(#held == 8 and #rows[1] == 7 and #self.lines[1] == 8 and #joined == 18)
    self:holds(epok.text.sub(joined, 9, 14) == "passed" and #self.lines[3] == 103)
    self.lines[3] = ""
    self.finished = true
end

return Texts
