// node peer.js MOTIONS FRAMES: the crowd as three.js LOD objects. MOTIONS holds six doubles for
// each, its start and its step. Prints one line of JSON.
import { readFileSync } from "node:fs";
import { LOD, Object3D, PerspectiveCamera, REVISION } from "three";

const DISTANCES = [0, 30, 75, 150, 300]; // those of the profile "high"
const HYSTERESIS = 0.1;

const motions = new Float64Array(new Uint8Array(readFileSync(process.argv[2])).buffer);
const frames = Number(process.argv[3]);
const camera = new PerspectiveCamera();

function makeObject() {
  const object = new LOD();
  for (const distance of DISTANCES) object.addLevel(new Object3D(), distance, HYSTERESIS);
  // As before any decision, so that the first one has no band on either side.
  for (const level of object.levels) level.object.visible = false;
  return object;
}

// The cheapest move there is: no matrix is composed, and no child is visited.
/** @param {LOD[]} objects @param {number} frame */
function move(objects, frame) {
  for (let i = 0, at = 0; i < objects.length; i++, at += 6) {
    objects[i].matrixWorld.setPosition(
      motions[at] + frame * motions[at + 3],
      motions[at + 1] + frame * motions[at + 4],
      motions[at + 2] + frame * motions[at + 5],
    );
  }
}

/** @param {LOD[]} objects */
function update(objects) {
  for (let i = 0; i < objects.length; i++) objects[i].update(camera);
}

/** @param {() => void} work */
function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const objects = Array.from({ length: motions.length / 6 }, makeObject);
move(objects, 0);
update(objects);
const firstLevels = DISTANCES.map(() => 0);
for (const object of objects) firstLevels[object.getCurrentLevel()]++;

const moveMs = [];
const updateMs = [];
for (let frame = 1; frame <= frames; frame++) {
  moveMs.push(milliseconds(move.bind(null, objects, frame)));
  updateMs.push(milliseconds(update.bind(null, objects)));
}
/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[(values.length - 1) >> 1];
console.log(
  JSON.stringify({
    revision: REVISION,
    moveMs: Number(median(moveMs).toFixed(3)),
    updateMs: Number(median(updateMs).toFixed(3)),
    firstLevels,
  }),
);
