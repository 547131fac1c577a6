// In the page: one camera path through a million instances, with us and with InstancedMesh2.
import { InstancedMesh2 } from "@three.ez/instanced-mesh";
import * as THREE from "three";
import { Rig } from "../test/support/rig.js";

const ROUNDS = 5;
const FRAMES = 300;
const PEER_FRAMES = 30;
const ROCK = 2;

const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1] ?? NaN;

/** The mean of each ten frames is taken, because the browser's clock is coarse. */
function time(frames: number, update: (frame: number) => void): number {
  const means = [];
  for (let frame = 0; frame < frames;) {
    const start = performance.now();
    for (const end = frame + 10; frame < end; frame++) update(frame);
    means.push((performance.now() - start) / 10);
  }
  return median(means);
}

function copyToPeer({ world, renderer }: Rig) {
  const model = world.scene.world?.models[ROCK];
  if (!model) throw new Error("the world has no rocks");
  const instances = world.scene.instancesWithin([0, 0, 0], 1e9);
  const box = new THREE.Box3().setFromArray([...model.bounds.min, ...model.bounds.max]);
  const geometry = () => new THREE.BufferGeometry().setFromPoints([box.min, box.max, box.min]);
  const peer = new InstancedMesh2(geometry(), new THREE.MeshBasicMaterial(), {
    capacity: instances.length,
    renderer,
  });
  const { screenSizes } = world.scene.lod.rule(model.category);
  const distanceOf = (size: number) => model.radius / Math.tan(Math.PI / 6) / size;
  for (const size of screenSizes.slice(0, model.triangles.length - 1))
    peer.addLOD(geometry(), new THREE.MeshBasicMaterial(), distanceOf(size));
  peer.addInstances(instances.length, (made, i) => {
    const { position = [], rotation = [], scale = [] } = instances[i] ?? {};
    made.position.fromArray(position);
    made.quaternion.fromArray(rotation);
    made.scale.fromArray(scale);
  });
  peer.computeBVH();
  return { peer, count: instances.length };
}

const selectedBy = (peer: InstancedMesh2) =>
  peer.LODinfo.render.count.reduce((sum, each) => sum + each);

/** The peer cannot cull by size, so its far plane is put where it selects no more than we do. */
function matchSelection(
  peer: InstancedMesh2,
  camera: THREE.PerspectiveCamera,
  wanted: number,
): void {
  camera.far = 0;
  for (let step = 4096; step >= 1; step /= 2) {
    camera.far += step;
    camera.updateProjectionMatrix();
    peer.performFrustumCulling(camera);
    if (selectedBy(peer) > wanted) camera.far -= step;
  }
  camera.updateProjectionMatrix();
}

export async function compare(url: string) {
  const rig = new Rig();
  const { camera } = rig;
  rig.render = () => undefined;
  await rig.open(url, { config: { ranges: { detailed: 6000 }, paging: { maxBytes: 1e9 } } });
  camera.aspect = 16 / 9;
  camera.updateProjectionMatrix();
  const walk = (to: THREE.Camera, frame: number) => {
    to.position.set(2000, 2, 2075 - 0.5 * frame);
    to.updateMatrixWorld();
  };
  await rig.settle([2000, 2, 2075], [2000, 2, 0]);
  const everything = rig.world.scene.lease({ center: [2000, 0, 2000], radius: 6000 });
  while (everything.state()?.phase === "loading") await rig.settle();
  const { peer, count } = copyToPeer(rig);
  everything.release();
  const peerCamera = camera.clone();
  let [ourMs, peerMs] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    walk(camera, 0);
    await rig.settle();
    ourMs = Math.min(
      ourMs,
      time(FRAMES, (frame) => {
        walk(camera, frame);
        rig.step(1 / 60);
      }),
    );
    walk(peerCamera, FRAMES);
    matchSelection(peer, peerCamera, rig.world.scene.draws().instances);
    peerMs = Math.min(
      peerMs,
      time(PEER_FRAMES, (frame) => {
        walk(peerCamera, FRAMES - PEER_FRAMES + frame);
        peer.performFrustumCulling(peerCamera);
      }),
    );
  }
  return {
    instances: count,
    selected: rig.world.scene.draws().instances,
    instancedMeshSelected: selectedBy(peer),
    updateMs: Number(ourMs.toFixed(3)),
    instancedMeshMs: Number(peerMs.toFixed(2)),
    vsInstancedMesh: Number((peerMs / ourMs).toFixed(1)),
  };
}
