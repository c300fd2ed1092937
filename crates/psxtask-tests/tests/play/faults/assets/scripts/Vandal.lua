---@class Vandal : epok.Actor3D
local Vandal = epok.Actor3D:extend()

Vandal.value = 0

function Vandal:tick(delta_seconds)
    if epok.input.held(epok.Button.Up) then
        faults.write_misaligned()
        self.value = -1
    elseif epok.input.held(epok.Button.Down) then
        self.value = faults.recurse(0)
    elseif epok.input.held(epok.Button.Left) then
        faults.spin()
    elseif epok.input.held(epok.Button.Right) then
        faults.spin_with_interrupts_off()
    elseif epok.input.held(epok.Button.Cross) then
        self:work()
    elseif epok.input.held(epok.Button.Circle) then
        self.value = faults.mode()
    elseif epok.input.held(epok.Button.Square) then
        faults.burn(800000)
    end
end

function Vandal:work()
    faults.burn(100000)
end

return Vandal
