//! Brickfall: a bat, a ball and a wall of bricks, made only of Blueprints.
