
---What a plain `ActorRef` refers to. Its transform is 2D in a 2D class, and 3D elsewhere.
---@class epok.AnyActor : epok.Actor
---@field position any
---@field rotation any
---@field scale any

---@alias ActorRef epok.AnyActor

---@class Vector2
---@operator add(Vector2): Vector2
---@operator sub(Vector2): Vector2
---@operator mul(Fixed): Vector2
---@operator div(Fixed): Vector2
---@operator unm: Vector2

---@class Vector3
---@operator add(Vector3): Vector3
---@operator sub(Vector3): Vector3
---@operator mul(Fixed): Vector3
---@operator div(Fixed): Vector3
---@operator unm: Vector3

---Declares a property that holds an asset of this kind, and at first the one at this path.
---@param kind epok.AssetKindName
---@param path string
---@return any
function epok.AssetRef(kind, path) end

---Declares a property that holds this class or a subclass, and at first the one that is chosen.
---@param base epok.Object
---@param chosen epok.Object
---@return any
function epok.ClassRef(base, chosen) end

---Makes an array, indexed from 1, whose elements all start as `value`.
---@generic T
---@param length Int32
---@param value T
---@return T[]
function epok.Array(length, value) end

---Declares a constant of the class, which any script reads as `Class.NAME`.
---@generic T
---@param value T
---@return T
function epok.Const(value) end

---The actors in play of this class or a subclass: `for enemy in epok.actors("Enemy") do`.
---@generic T
---@param class_name `T`
---@return fun(): T
function epok.actors(class_name) end

---Declares a record of the class, with these fields and defaults. Calling it makes one.
---@param fields table
---@return any
function epok.Record(fields) end

---An enum's variants, in the order of their declarations: `for kind in epok.variants(Bag.Kind) do`.
---@param enum table
---@return fun(): any
function epok.variants(enum) end

---Runs an async call up to its first wait, and goes on: `epok.start(self:blink(3))`.
---@param ... any
function epok.start(...) end

---A scene of the game, or none.
---@alias epok.SceneRef string

---Declares a property that holds a scene, and at first the one of this name.
---@param name? string
---@return epok.SceneRef
function epok.SceneRef(name) end

---An array's indices and elements: `for index, item in ipairs(array) do`.
---@generic T
---@param array T[]
---@return fun(): Int32, T
function ipairs(array) end

---Stops the object if the condition fails.
---@param condition Bool
---@param text? string
function assert(condition, text) end
