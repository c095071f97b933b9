import { init, World } from "bolas";

await init();

const world = new World(3, { gravity: [0, -9.81, 0], wind: [1, 0, -2] });
const cloth = world.addCloth({
  origin: [-1.6, 3, 0],
  across: [3.2, 0, 0],
  down: [0, -2.4, 0],
  columns: 33,
  rows: 25,
  pins: "top-edge",
});

// These are the buffers of a mesh, such as a BufferGeometry in three.js.
const [positions, normals, indices] = [cloth.positions(), cloth.normals(), cloth.indices()];
for (let frame = 0; frame < 120; frame++) {
  world.advance(1 / 60);
  cloth.drawnPositions(positions);
  cloth.normals(normals);
}
console.log(indices.length / 3, "triangles, with the last corner at", ...positions.slice(-3));
