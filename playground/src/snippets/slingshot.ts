import { aim, init, Obstacles, predict } from "bolas";
import { Preview } from "bolas/planck";
import { Box, Circle, World } from "planck";

await init();

// The game's own world, with a floor and a ball.
const physics = new World({ gravity: { x: 0, y: -10 } });
physics.createBody().createFixture(new Box(50, 0.5));
const ball = physics.createDynamicBody({ position: { x: 0, y: 2 }, linearDamping: 0.2 });
ball.createFixture(new Circle(0.2), { density: 1, restitution: 0.55 });

// The guide reads it all from there.
const { engine, shot, obstacles } = new Preview(physics, new Obstacles(2)).read(ball);
const [arc] = aim(engine, shot, { to: [8, 3], speed: 13, obstacles }).solutions;
if (!arc) throw new Error("The target is out of reach.");
const path = predict(engine, { ...shot, velocity: arc.velocity }, { obstacles });

ball.setLinearVelocity(arc.velocity);
for (let step = 0; step < 90; step++) physics.step(1 / 60);
console.log("The dot:", ...path.positions.slice(180, 182));
console.log("The ball:", ball.getPosition().x, ball.getPosition().y);
