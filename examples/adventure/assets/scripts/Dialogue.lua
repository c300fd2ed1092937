---@class Dialogue : epok.UIActor
local Dialogue = epok.UIActor:extend()

Dialogue.line = epok.ComponentRef(epok.TextComponent)
Dialogue.choices = epok.ComponentRef(epok.MenuComponent)

function Dialogue:begin_play()
    self:set_ticks_when_paused(true)
end

--- Types a line out, and gives the number of the answer. With no answers, it waits for Cross.
---@async
---@param line Text
---@param first Text
---@param second Text
---@param third Text
---@return Int32
function Dialogue:ask(line, first, second, third)
    self:set_active(true)
    self.line.text = line
    for count = 1, #line + 1, 2 do
        self.line.visible_characters = count
        epok.wait_ticks(1)
    end
    self.choices.items[1] = first
    self.choices.items[2] = second
    self.choices.items[3] = third
    self.choices.focus = 1
    local answer = self.choices:choose()
    epok.wait_until(answer ~= 0 or epok.input.pressed(epok.Button.Cross))
    self:set_active(false)
    return answer
end

return Dialogue
