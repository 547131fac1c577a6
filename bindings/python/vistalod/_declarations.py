# scripts/api writes this from include/vistalod.
from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._convert import Field, Path, Texts, Vector, enumeration, result, table
from ._native import View

if TYPE_CHECKING:
    from . import _results

MAX_VIEWS = 8
MAX_LEVELS = 8
IMPOSTOR = 8
MAX_GROUPS = 16777216
MAX_TAGS = 64
FORCE_NONE = -1
FORCE_OFF = -2
MAX_VIEW_TAGS = 16
MAX_OPTIONS = 32
MAX_SETTINGS = 16777216
CELL_SIZE = 1024
MAX_OCCLUDERS = 65536
RANGE_THINS = 1
RANGE_APPEARS = 2
THRESHOLD_SMALL = 7
THRESHOLD_FAR = 8
THRESHOLD_IMPOSTOR = 9
THRESHOLD_SHADOW = 10
THRESHOLDS = 11
CLUSTERS_SHADOW = 1
CLUSTERS_CLEAR_LATCHES = 2
CLUSTERS_END_FADES = 4
CLUSTER_PASSES = 4
MAX_HIDDEN = 268435456
MAX_LINES = 4194304
BATCH_UPDATE = 0
BATCH_LOAD = 1
MAX_EDITS = 268435456
MAX_EDIT_NAMES = 65535
MAX_GROUND_MATERIALS = 32
MAX_LEASES = 65536
MAX_LEASE_LAYERS = 16
MAX_MOUNTS = 31
MAX_ROUTES = 1048576
MAX_NAV_BLOCKS = 65536
MIN_NAV_STEPS = 1024
MAX_ROUTE_KINDS = 64
MAX_ROUTE_COSTS = 1024
MAX_PARTICLES = 4194304
MAX_PARTICLE_KEYS = 8
MAX_BATCHES = 32
PROFILER_ZONES = 262144


@enumeration("vista_status")
class Status(IntEnum):
    OK = 0
    ARGUMENT = 1
    NOT_FOUND = 2
    DUPLICATE = 3
    MEMORY = 4
    IO = 5
    FORMAT = 6
    LIMIT = 7
    STOPPED = 8


@enumeration("vista_simd")
class Simd(IntEnum):
    BEST = 0
    SCALAR = 1
    SSE4 = 2
    AVX2 = 3
    NEON = 4
    WASM = 5


@enumeration("vista_value_kind")
class ValueKind(IntEnum):
    NULL = 0
    BOOL = 1
    NUMBER = 2
    STRING = 3
    NUMBERS = 4
    STRINGS = 5
    LEVELS = 6
    OBJECT = 7


@enumeration("vista_texture_format")
class TextureFormat(IntEnum):
    RGBA8 = 0
    KTX2 = 1
    DDS = 2
    BC1 = 3
    BC2 = 4
    BC3 = 5
    BC4 = 6
    BC5 = 7
    BC7 = 8
    ETC2_RGB = 9
    ETC2_RGBA = 10
    EAC_RG = 11


@enumeration("vista_alpha_mode")
class AlphaMode(IntEnum):
    OPAQUE = 0
    MASK = 1
    BLEND = 2


@enumeration("vista_map_kind")
class MapKind(IntEnum):
    BASE_COLOR = 0
    METALLIC_ROUGHNESS = 1
    NORMAL = 2
    OCCLUSION = 3
    EMISSIVE = 4


@enumeration("vista_shading")
class Shading(IntEnum):
    """Shader code that does a material more justice: see docs/ground.md. Only an octahedral impostor needs its own, and those are listed only if impostors.octahedral is set."""
    PLAIN = 0
    GROUND = 1
    WATER = 2
    OCTAHEDRAL = 3


@enumeration("vista_reason")
class Reason(IntEnum):
    UNDECIDED = 0
    UNMANAGED = 1
    OFF = 2
    DISTANCE = 3
    SIZE = 4
    BUDGET = 5
    FORCED = 6
    LOD = 7


@enumeration("vista_tier")
class Tier(IntEnum):
    FULL = 0
    ECO = 1
    RESERVE = 2


@enumeration("vista_view_plan")
class ViewPlan(IntEnum):
    WITHHELD = 0
    REFUSED = 1
    PLAN_2D = 2
    PLAN_3D = 3


@enumeration("vista_node_kind")
class NodeKind(IntEnum):
    MESH = 0
    TEXTURE = 1
    INSTANCES = 2
    DATA = 3


@enumeration("vista_cause")
class Cause(IntEnum):
    """Why a node was requested, is kept or was dropped. vista_cause_text (paging.h) words each."""
    NONE = 0
    COARSEST_GROUND = 1
    LEASE = 2
    VIEWER = 3
    GROUP = 4
    PREFETCH = 5
    RELOAD = 6
    STAND_IN = 7
    FADING = 8
    CACHED = 9
    BYTE_CAP = 10
    TILE_CACHE = 11
    NODE_CAP = 12
    IDLE = 13
    REPLACED = 14
    UPLOADING = 15
    EDIT = 16


@enumeration("vista_cull_stage")
class CullStage(IntEnum):
    """What a viewer shows goes through these in order, for each of its views."""
    SIZE = 0
    TAGS = 1
    FRUSTUM = 2
    OCCLUSION = 3


@enumeration("vista_hit_kind")
class HitKind(IntEnum):
    NOTHING = 0
    GROUND = 1
    INSTANCE = 2
    MESH = 3
    GROUP = 4


@enumeration("vista_collider_shape")
class ColliderShape(IntEnum):
    """These numbers are part of the file format."""
    MESH = 0
    HULL = 1
    CAPSULE = 2
    BOX = 3
    NONE = 4


@enumeration("vista_log_level")
class LogLevel(IntEnum):
    INFO = 0
    WARNING = 1
    ERROR = 2


@enumeration("vista_space")
class Space(IntEnum):
    """Camera space is in metres from the eye: X right, Y up, and -Z ahead."""
    WORLD = 0
    CAMERA = 1


@enumeration("vista_edit_kind")
class EditKind(IntEnum):
    """These numbers are part of the file formats."""
    ADD = 0
    REMOVE = 1
    RAISE = 2
    HOLE = 3
    FILL = 4
    HIDE = 5


@enumeration("vista_lease_phase")
class LeasePhase(IntEnum):
    LOADING = 0
    READY = 1
    FAILED = 2
    REFUSED = 3
    EXPIRED = 4


@enumeration("vista_mount_phase")
class MountPhase(IntEnum):
    LOADING = 0
    SHOWN = 1
    RELOADING = 2
    LEAVING = 3


@enumeration("vista_route_outcome")
class RouteOutcome(IntEnum):
    FOUND = 0
    NO_ROUTE = 1
    START_NOT_WALKABLE = 2
    GOAL_NOT_WALKABLE = 3
    TOO_FAR = 4
    FAILED = 5


@enumeration("vista_particle_kind")
class ParticleKind(IntEnum):
    CPU = 0
    GPU = 1


@enumeration("vista_particle_field")
class ParticleField(IntEnum):
    """The fields of a CPU particle, which is ready to draw. A dead one has no width. Those of a GPU particle, as many, describe its birth, and only the shader need read them."""
    X = 0
    Y = 1
    Z = 2
    WIDTH = 3
    HEIGHT = 4
    ANGLE = 5
    GLOW = 6
    RED = 7
    GREEN = 8
    BLUE = 9
    OPACITY = 10


@enumeration("vista_heights")
class Heights(IntEnum):
    """What a height counts from. The sea's level is that of the EGM96 geoid, as in SRTM. A GPS receiver and 3D Tiles count from the WGS 84 ellipsoid, which lies up to 107 m from it."""
    UNKNOWN = 0
    SEA = 1
    ELLIPSOID = 2


@result("vista_box")
class Box(NamedTuple):
    min: tuple[float, float, float]
    max: tuple[float, float, float]


@result("vista_value")
class Value(NamedTuple):
    kind: ValueKind
    number: float
    string: str | None
    numbers: NDArray[np.float64] | None
    levels: NDArray[np.float64] | None
    strings: tuple[str, ...] | None


PART_DTYPE = table("vista_part", 16,
    first_index=(0, np.uint32, 0),
    index_count=(4, np.uint32, 0),
    material=(8, np.uint32, 0),
    texture_span=(12, np.float32, 0),
)


@result("vista_part")
class Part(NamedTuple):
    """Triangles of one material. This layout is part of the file format and never changes."""
    first_index: int
    index_count: int
    material: int
    """VISTA_NONE on terrain"""
    texture_span: float
    """metres that one repeat of the material's textures covers"""


@result("vista_mesh")
class MeshFields(View):
    """Indexed triangles, counter-clockwise from the front. An attribute that the mesh lacks is NULL."""
    __slots__ = ()
    vertex_count: Field[int] = Field(0)
    positions: Field[NDArray[np.uint16] | None] = Field(1)
    """x, y, z, unused. In metres: offset + scale * value"""
    offset: Field[tuple[float, float, float]] = Field(2)
    scale: Field[tuple[float, float, float]] = Field(3)
    normals: Field[NDArray[np.int8] | None] = Field(4)
    """x, y, z, depth; 127 is 1. `scale` does not apply to them. On ground, the depth rises from 0 on the edge of a part that has a material to 1 inside it."""
    tangents: Field[NDArray[np.int8] | None] = Field(5)
    """x, y, z, handedness"""
    uvs: Field[NDArray[np.float32] | None] = Field(6)
    """u, v"""
    second_uvs: Field[NDArray[np.float32] | None] = Field(7)
    """u, v"""
    colors: Field[NDArray[np.uint8] | None] = Field(8)
    """sRGB red, green, blue; linear alpha"""
    drape: Field[tuple[float, float, float, float]] = Field(9)
    """Where a tile's draped images lie: u = drape[0] + drape[1] * x and v = drape[2] + drape[3] * z, with x and z as they stand in `positions`."""
    index_count: Field[int] = Field(10)
    index_size: Field[int] = Field(11)
    """2 or 4 bytes"""
    indices16: Field[NDArray[np.uint16] | None] = Field(12)
    indices32: Field[NDArray[np.uint32] | None] = Field(13)
    surface_index_count: Field[int] = Field(14)
    """Indices past this count are skirts: walls that hang from a tile's border to close the gap to a neighbour of another level. Draw them; leave them out of collision."""
    part_count: Field[int] = Field(15)
    parts: Field[NDArray[np.void]] = Field(16)
    """in order, covering all the indices"""


@result("vista_texture")
class TextureFields(View):
    __slots__ = ()
    width: Field[int] = Field(0)
    height: Field[int] = Field(1)
    format: Field[TextureFormat] = Field(2)
    srgb: Field[bool] = Field(3)
    data: Field[NDArray[np.uint8] | None] = Field(4)
    data_size: Field[int] = Field(5)


@result("vista_map")
class Map(NamedTuple):
    """One texture slot of a material. This layout is part of the file format and never changes."""
    texture: int | None
    """index among the world's textures, or VISTA_NONE"""
    uv_set: int
    wrap_u: int
    """OpenGL's numbers, as in glTF; 0: any"""
    wrap_v: int
    """OpenGL's numbers, as in glTF; 0: any"""
    min_filter: int
    """OpenGL's numbers, as in glTF; 0: any"""
    mag_filter: int
    """OpenGL's numbers, as in glTF; 0: any"""
    strength: float
    """of a normal or occlusion map"""
    transform: tuple[float, ...]
    """u' = t[0] u + t[1] v + t[2], v' = t[3] u + t[4] v + t[5]"""


@result("vista_material")
class Material(NamedTuple):
    """A glTF metallic-roughness material. Colours are linear."""
    name: str
    extras: str
    """JSON, or "" """
    base_color: tuple[float, float, float, float]
    emissive: tuple[float, float, float]
    metallic: float
    roughness: float
    alpha_mode: AlphaMode
    alpha_cutoff: float
    double_sided: bool
    unlit: bool
    maps: tuple[Map, ...]
    """indexed by vista_map_kind"""
    shading: Shading
    shading_value: int
    """of ground, its layer; of an impostor, the views along its side"""


@result("vista_list")
class List(NamedTuple):
    count: int  # type: ignore[assignment]
    values: tuple[float, ...]


@result("vista_rule")
class Rule(NamedTuple):
    """The rule keys of docs/configuration.md. -1 and an empty list mean "inherit", and 0 is a value like any other: so start from VISTA_RULE_INIT, which inherits everything."""
    scale: float
    pixel_error: float
    draw_distance: float
    min_screen_size: float
    impostor_distance: float
    shadow_distance: float
    max_instances: float
    max_level: float
    screen_sizes: List
    distances: List
    update_distances: List
    update_intervals: List


class GroupOptions(TypedDict, total=False):
    """The fields of vista_group_def. One that is left out or None takes its default."""
    name: str | None
    """optional and unique; or set `numbered` and name it by `number`"""
    number: int | None
    user: int | None
    rotation: Vector | None
    """quaternion x, y, z, w; 0: none"""
    scale: Vector | None
    """all 0: 1"""
    count: int | None
    """how many instances it stands for; 0: 1"""
    category: str | None
    kind: str | None
    tags: Texts | None
    model: str | None
    """A passport's name. A model of the world is also paged, and listed in the draw lists."""
    level_count: int | None
    """these two in place of a model; 0: 1"""
    impostor: bool | None


@result("vista_state")
class State(NamedTuple):
    """An object as of its last decision, for the first viewer."""
    category: str | None
    """NULL if it has none; lasts as long as the scene"""
    distance: float
    level: int
    """the chosen one, even when culled"""
    visible: bool
    shadows: bool
    impostor: bool
    update_every: int
    reason: Reason
    name: str | None
    """these three as the group was added; `name` lasts as long as it does"""
    number: int
    user: int


@result("vista_events")
class Events(NamedTuple):
    """What the last update changed, each list in the groups' order of addition."""
    level_changed: NDArray[np.uint64]
    """also to or from an impostor"""
    shown: NDArray[np.uint64]
    """also on a first decision"""
    hidden: NDArray[np.uint64]
    profile_changed: bool
    scale_changed: bool


@result("vista_threshold")
class Threshold(NamedTuple):
    name: str
    """"level 1", "too small", "too far", "impostor", "shadow", "update 1", ..."""
    metres: float
    """a distance from the viewer, unless `by_height`"""
    passed: bool
    key: str
    """the rule key that it comes from"""
    by_height: bool
    """it is compared with the height of an orthographic view"""
    held: bool
    """`passed` would be the opposite but for the hysteresis"""


@result("vista_rule_value")
class RuleValue(NamedTuple):
    key: str
    value: str
    set_by: str
    """a link of the chain: "built-in high", "categories.vegetation", ..."""


@result("vista_explanation")
class ExplanationFields(NamedTuple):
    state: State
    metric: str
    radius: float
    scale: float
    """the chain's, times the budget's, times the view distance"""
    thresholds: tuple[Threshold, ...]
    values: tuple[RuleValue, ...]
    text: str
    """all of it, for people"""


@result("vista_budget")
class Budget(NamedTuple):
    enabled: bool
    scale: float
    target_ms: float
    average_ms: float
    """of the last full window"""


@result("vista_lod_stats")
class LodStats(NamedTuple):
    """Counts of instances, groups and baked ones together, for the first viewer."""
    objects: int
    visible: int
    culled: int
    impostors: int
    shadow_casters: int
    levels: tuple[int, ...]
    """of the visible that are not impostors"""
    triangles: int
    """estimated from the passports"""


class SceneOptions(TypedDict, total=False):
    """The fields of vista_scene_options. One that is left out or None takes its default."""
    simd: Simd | str | None
    """every choice gives the same decisions"""
    confirm_uploads: bool | None
    """A node is neither drawn nor unloaded until vista_node_confirm says that it is uploaded."""
    synchronous: bool | None
    """no threads: each update finishes the loads of the one before"""
    allow_trace_variable: bool | None
    """if VISTALOD_TRACE names a file, record a trace there"""
    loader_threads: int | None
    """0: one for each core but the first, at least 1 and at most 4"""
    cache_path: Path | None
    """a file that keeps what is downloaded; NULL: none"""
    cache_bytes: int | None
    """its cap; 0: 1 GiB"""
    stall_seconds: float | None
    """a reply has failed if 4 KiB of it take longer; 0: 10"""


class ViewOptions(TypedDict, total=False):
    """The fields of vista_view. One that is left out or None takes its default."""
    viewer: int | None
    """below VISTA_MAX_VIEWS"""
    position: Vector | None
    forward: Vector | None
    """of any length; 0: along -Z"""
    up: Vector | None
    """0: +Y"""
    fov: float | None
    """vertical; 0: the configuration's"""
    aspect: float | None
    """width over height; 0: 16/9"""
    viewport_height: float | None
    """pixels; 0: the configuration's"""
    ortho_height: float | None
    """above 0: an orthographic view this many metres high"""
    near_distance: float | None
    """may be negative in an orthographic view, to take in casters"""
    far_distance: float | None
    """0: no far plane"""
    shift: Vector | None
    """of an off-centre frustum, right and up, in half widths and heights"""
    shadow: bool | None
    """lists what casts a shadow, rather than what is visible"""
    min_pixels: float | None
    """An object whose bounding sphere is fewer pixels across than this is left out."""
    only_tags: Texts | None
    without_tags: Texts | None
    clusters: bool | None
    """its baked instances are culled on the GPU (clusters.h)"""


@result("vista_tile_key")
class TileKey(NamedTuple):
    """A tile's side is the world's bucket size times 2^level; x and z count sides from the origin."""
    level: int
    x: int
    z: int


@result("vista_node")
class NodeFields(View):
    """One blob in memory. It lasts from the update that lists it as loaded to the end of the frame that lists it as unloaded."""
    __slots__ = ()
    user: Field[int] = Field(0)
    """yours, for a GPU handle; starts NULL"""
    index: Field[int] = Field(1)
    """Small, and unique among the nodes in memory: an index for a table of your own."""
    kind: Field[NodeKind] = Field(2)
    mesh: Field[_results.Mesh | None] = Field(3)
    """of a mesh, else NULL"""
    texture: Field[_results.Texture | None] = Field(4)
    """of a texture, else NULL"""
    data: Field[bytes | None] = Field(5)
    """of data, else NULL"""
    data_size: Field[int] = Field(6)
    layer: Field[str] = Field(7)
    """"terrain", "trees", "objects", ...; or "models" or "textures" """
    tile: Field[TileKey] = Field(8)
    """in a layer of tiles"""
    origin: Field[tuple[float, float, float]] = Field(9)
    """That tile's mesh is turned by the quaternion x, y, z, w and then moved to the origin. Only on a globe is it turned at all."""
    rotation: Field[tuple[float, float, float, float]] = Field(10)
    """That tile's mesh is turned by the quaternion x, y, z, w and then moved to the origin. Only on a globe is it turned at all."""
    source: Field[int | None] = Field(11)
    """which model or texture, or which raster of a tile; else VISTA_NONE"""
    level: Field[int] = Field(12)
    """the model's level or the texture's size, 0 being the finest"""
    hash: Field[int] = Field(13)
    """the blob's name"""
    bytes: Field[int] = Field(14)
    """what it counts against paging.maxBytes"""
    requested_by: Field[Cause] = Field(15)
    kept_because: Field[Cause] = Field(16)
    dropped_because: Field[Cause] = Field(17)


@result("vista_slot_range")
class SlotRange(NamedTuple):
    """Slots that changed; draw.h says what they are."""
    first: int
    slots: NDArray[np.void]


@result("vista_frame")
class Frame(View):
    """What one update asks of the host. Handle `loaded` before `unloaded`."""
    __slots__ = ()
    loaded_count: Field[int] = Field(0)
    unloaded_count: Field[int] = Field(1)
    slot_range_count: Field[int] = Field(2)
    failure_count: Field[int] = Field(3)
    loaded: Field[tuple[_results.Node, ...]] = Field(4)
    unloaded: Field[tuple[_results.Node, ...]] = Field(5)
    slot_ranges: Field[tuple[SlotRange, ...]] = Field(6)
    failures: Field[tuple[str, ...]] = Field(7)
    """once for each blob that has failed five times in a row"""
    slot_capacity: Field[int] = Field(8)
    """every slot in use is below this; it never falls"""
    world_changed: Field[bool] = Field(9)
    """a reload took effect: read vista_scene_world again"""


@result("vista_cost_model")
class CostModel(NamedTuple):
    """A frame's milliseconds, as a sum over all views. A tile counts as a batch."""
    base: float
    per_batch: float
    per_instance: float
    per_triangle: float
    per_pixel: float
    """that the bounding spheres of objects cover"""


@result("vista_plan")
class Plan(NamedTuple):
    """The plan of the last update."""
    model: CostModel
    predicted: float
    """milliseconds, or triangles"""
    price: float
    """the benefit that one more of those would buy; 0 if nothing was given up"""
    fits: bool
    """false: even the cheapest choices are over the target"""
    items: int
    """Clusters and groups, and those that this update put below what their rules allow. Between the decisions of an `interval`, groups keep what they have and are not counted again."""
    reduced_items: int
    """Clusters and groups, and those that this update put below what their rules allow. Between the decisions of an `interval`, groups keep what they have and are not counted again."""
    ground_error_scale: float
    """times `pixelError`, for the first viewer"""


SLOT_DTYPE = table("vista_slot", 40,
    offset=(0, np.float32, 3),
    scale=(12, np.float32, 3),
    rotation=(24, np.int16, 4),
    cell=(32, np.int16, 3),
)


@result("vista_slot")
class Slot(NamedTuple):
    """Where one instance stands. Keep a GPU buffer of these, and copy in the ranges that each frame lists. A slot does not depend on any camera, so it changes only when its instance does: position from the list's origin = (int16_t)(cell - origin_cell) * VISTA_CELL_SIZE + offset vertex = position + rotation * (scale * model vertex) This layout never changes."""
    offset: tuple[float, float, float]
    scale: tuple[float, float, float]
    rotation: tuple[int, int, int, int]
    """quaternion x, y, z, w; 32767 is 1"""
    cell: tuple[int, int, int]


@result("vista_tile_draw")
class TileDraw(View):
    """One tile's mesh: terrain, a proxy, buildings or part of a scan."""
    __slots__ = ()
    node: Field[_results.Node] = Field(0)
    position: Field[tuple[float, float, float]] = Field(1)
    """of the tile's origin, from the list's; the node has its rotation"""
    weight: Field[float] = Field(2)
    ground: Field[bool] = Field(3)
    """it is terrain"""
    part_count: Field[int] = Field(4)
    """The mesh's parts, less the triangles of whatever is hidden."""
    parts: Field[NDArray[np.void]] = Field(5)
    raster_count: Field[int] = Field(6)
    """Textures draped over it; each one's `source` says which of the world's rasters it is."""
    rasters: Field[tuple[_results.Node, ...]] = Field(7)


@result("vista_batch")
class Batch(View):
    """Instances of one level of one model. Draw each part of the mesh once, instanced."""
    __slots__ = ()
    node: Field[_results.Node] = Field(0)
    """its `source` and `level` are the model and the level"""
    mirrored: Field[bool] = Field(1)
    """the front faces are clockwise"""
    count: Field[int] = Field(2)
    slots: Field[NDArray[np.uint32]] = Field(3)
    weights: Field[NDArray[np.float32] | None] = Field(4)
    """one for each slot, or NULL when all are solid"""
    key: Field[int] = Field(5)
    """Small, and the same from frame to frame for this model, level, winding and solidity: an index for a table of buffers of your own, one table to a view."""
    changed: Field[bool] = Field(6)
    """false: the last update listed this key with the same slots and weights"""


@result("vista_draw_list")
class DrawList(View):
    __slots__ = ()
    origin: Field[tuple[float, float, float]] = Field(0)
    """a corner of a cell near the camera; render relative to it"""
    origin_cell: Field[tuple[int, int, int]] = Field(1)
    tile_count: Field[int] = Field(2)
    batch_count: Field[int] = Field(3)
    tiles: Field[tuple[TileDraw, ...]] = Field(4)
    batches: Field[tuple[Batch, ...]] = Field(5)
    triangle_count: Field[int] = Field(6)
    """both halves of a fade count"""
    instance_count: Field[int] = Field(7)
    """both halves of a fade count"""
    coarse: Field[bool] = Field(8)
    """something in view is coarser than wanted, or has yet to arrive"""
    tiles_removed: Field[tuple[int, ...]] = Field(9)
    """By stage."""
    instances_removed: Field[tuple[int, ...]] = Field(10)
    occluded_tiles: Field[tuple[TileDraw, ...]] = Field(11)
    """The tiles that occlusion removed, for tools that check or show it. Do not draw them."""


CLUSTER_RECORD_DTYPE = table("vista_cluster_record", 48,
    offset=(0, np.float32, 3),
    radius=(12, np.float32, 0),
    cell=(16, np.int16, 3),
    count=(22, np.uint16, 0),
    first_slot=(24, np.uint32, 0),
    model=(28, np.uint32, 0),
    hidden=(32, np.uint32, 2),
    max_radius=(40, np.float32, 0),
    mirrored=(44, np.uint32, 0),
)


@result("vista_cluster_record")
class ClusterRecord(NamedTuple):
    """Up to 64 neighbouring instances of one model and winding, in consecutive slots."""
    offset: tuple[float, float, float]
    """of a sphere that holds them; placed as a slot is"""
    radius: float
    """of a sphere that holds them; placed as a slot is"""
    cell: tuple[int, int, int]
    count: int  # type: ignore[assignment]
    first_slot: int
    model: int
    hidden: tuple[int, int]
    """a bit for each instance"""
    max_radius: float
    """of one instance"""
    mirrored: int


@result("vista_cluster_change")
class ClusterChange(NamedTuple):
    first: int
    records: NDArray[np.void]


@result("vista_cluster_frame")
class ClusterFrame(View):
    """Keep one GPU buffer of records for all views, and copy in the changes of every update."""
    __slots__ = ()
    capacity: Field[int] = Field(0)
    """every record in use is below this; it never falls"""
    change_count: Field[int] = Field(1)
    changes: Field[tuple[ClusterChange, ...]] = Field(2)


CLUSTER_RANGE_DTYPE = table("vista_cluster_range", 16,
    first=(0, np.uint32, 0),
    end=(4, np.uint32, 0),
    weight=(8, np.float32, 0),
    flags=(12, np.uint32, 0),
)


@result("vista_cluster_range")
class ClusterRange(NamedTuple):
    """The clusters of one tile that is on show."""
    first: int
    end: int
    """how many clusters this range and those before it have"""
    weight: float
    """of the tile's fade"""
    flags: int


CLUSTER_MODEL_DTYPE = table("vista_cluster_model", 144,
    center=(0, np.float32, 3),
    radius=(12, np.float32, 0),
    thresholds=(16, np.float32, 11),
    by_radius=(60, np.uint32, 0),
    by_height=(64, np.uint32, 0),
    substitutes=(68, np.uint32, 9),
    draws=(104, np.uint32, 9),
)


@result("vista_cluster_model")
class ClusterModel(NamedTuple):
    """How a model's instances are decided, and what is drawn for each level."""
    center: tuple[float, float, float]
    radius: float
    thresholds: tuple[float, ...]
    """distances; 1e30 where it has none"""
    by_radius: int
    """a bit for each threshold that is multiplied by the instance's radius"""
    by_height: int
    """and for each that is compared with the viewer's `half_height`"""
    substitutes: tuple[int, ...]
    """For each level that may be chosen, the nearest that is in memory, or VISTA_NONE."""
    draws: tuple[int, ...]
    """For each level, the `first_draw` of its batch, or VISTA_NONE. If the model has mirrored clusters, their batch is the next."""


@result("vista_cluster_view")
class ClusterView(NamedTuple):
    """The shader's uniform block. Positions are relative to the draw list's origin."""
    planes: tuple[float, ...]
    """six of a, b, c, d, facing inward"""
    viewer: tuple[float, float, float]
    """levels are chosen from here"""
    hysteresis: float
    """levels are chosen from here"""
    eye: tuple[float, float, float]
    """the view's `min_pixels`, as a radius at the eye"""
    smallest: float
    """the view's `min_pixels`, as a radius at the eye"""
    origin_cell: tuple[int, int, int]
    """the draw list's"""
    smallest_per_metre: float
    """how that radius grows with distance"""
    half_height: float
    """of an orthographic viewer; the rough range"""
    thinning: float
    """of an orthographic viewer; the rough range"""
    flags: int
    fade_ticks: int
    """since the update before; a fade takes 4096"""
    range_count: int
    draw_count: int
    decided_count: int
    """Of clusters, from the first range on. A viewer's first list decides all that are on show, and its others none; the ranges that may be in view come first."""
    in_view_count: int
    """Of clusters, from the first range on. A viewer's first list decides all that are on show, and its others none; the ranges that may be in view come first."""


INDIRECT_DRAW_DTYPE = table("vista_indirect_draw", 32,
    index_count=(0, np.uint32, 0),
    instance_count=(4, np.uint32, 0),
    first_index=(8, np.uint32, 0),
    base_vertex=(12, np.int32, 0),
    first_instance=(16, np.uint32, 0),
    part_count=(20, np.uint32, 0),
    scratch=(24, np.uint32, 2),
)


@result("vista_indirect_draw")
class IndirectDraw(NamedTuple):
    """One part of one batch. It begins as the indexed indirect command of OpenGL, Vulkan and Direct3D; the shader fills in `instance_count` and `first_instance`."""
    index_count: int
    instance_count: int
    first_index: int
    base_vertex: int
    first_instance: int
    part_count: int
    """in a batch's first draw, else 0"""
    scratch: tuple[int, int]


@result("vista_cluster_batch")
class ClusterBatch(View):
    """One level of one model. Part i of its mesh is draw `first_draw` + i."""
    __slots__ = ()
    node: Field[_results.Node] = Field(0)
    mirrored: Field[bool] = Field(1)
    first_draw: Field[int] = Field(2)


@result("vista_cluster_list")
class ClusterList(View):
    """After every update, run each pass of each list, in the order of the views."""
    __slots__ = ()
    view: Field[ClusterView] = Field(0)
    ranges: Field[NDArray[np.void]] = Field(1)
    models: Field[NDArray[np.void]] = Field(2)
    """by the world's numbers"""
    draws: Field[NDArray[np.void]] = Field(3)
    batches: Field[tuple[ClusterBatch, ...]] = Field(4)
    model_count: Field[int] = Field(5)
    batch_count: Field[int] = Field(6)
    viewer: Field[int] = Field(7)
    """whose buffer of states to bind"""
    work_groups: Field[tuple[int, int, int, int]] = Field(8)
    """for each pass; it may be 0"""
    max_instances: Field[int] = Field(9)
    """the shader writes no more, counting both halves of a fade"""
    coarse: Field[bool] = Field(10)
    """a level that the viewer may need has yet to arrive"""


@result("vista_hit")
class HitFields(NamedTuple):
    kind: HitKind
    position: tuple[float, float, float]
    normal: tuple[float, float, float]
    distance: float
    """along a ray"""
    id: int
    """of the instance or building, else 0"""
    error: float
    """How far the surface that was hit may lie from the source data, in metres."""
    exact: bool
    """No further load could change this answer, be it a hit or a miss."""
    refusal: str | None
    """NULL, or why the query was refused, such as a ray that is not finite. It lasts for ever."""
    material: int | None
    """indices into the world's, or VISTA_NONE"""
    model: int | None
    """indices into the world's, or VISTA_NONE"""
    group: int
    """all zero unless it is one"""
    depth: float
    """how far a sweep starts inside, along the normal"""


class Filter(TypedDict, total=False):
    """The fields of vista_filter. One that is left out or None takes its default."""
    only_tags: Texts | None
    without_tags: Texts | None
    skip_id: int | None
    """an instance or building to pass through, or 0"""
    skip_group: SupportsIndex | None
    """and a group, such as the one that is asking"""


INSTANCE_DTYPE = table("vista_instance", 80,
    model=(4, np.uint32, 0),
    set=(8, np.uint32, 0),
    id=(16, np.uint64, 0),
    position=(24, np.float64, 3),
    rotation=(48, np.float32, 4),
    scale=(64, np.float32, 3),
    slot=(76, np.uint32, 0),
)


@result("vista_instance")
class Instance(NamedTuple):
    model: int
    """indices into the world's"""
    set: int | None
    """indices into the world's"""
    id: int
    position: tuple[float, float, float]
    rotation: tuple[float, float, float, float]
    scale: tuple[float, float, float]
    slot: int
    """in the draw lists, for as long as it stays in memory"""


@result("vista_collider")
class Collider(NamedTuple):
    """What is solid of a model, in the model's own space."""
    shape: ColliderShape
    error: float
    """how far it may lie from the model's surface, in metres"""
    low: tuple[float, float, float]
    """The ends of a capsule's segment, or the lowest and highest corners of a box."""
    high: tuple[float, float, float]
    """The ends of a capsule's segment, or the lowest and highest corners of a box."""
    radius: float
    """of a capsule. It grows by the larger of an instance's scales in x and z"""
    material: int
    """of a capsule"""
    vertices: NDArray[np.float32]
    """x, y, z"""
    indices: NDArray[np.uint32]
    parts: NDArray[np.void]
    """their materials"""


LINE_VERTEX_DTYPE = table("vista_line_vertex", 16,
    position=(0, np.float32, 3),
    color=(12, np.uint8, 4),
)


@result("vista_line_vertex")
class LineVertex(NamedTuple):
    """This layout never changes."""
    position: tuple[float, float, float]
    color: tuple[int, int, int, int]


@result("vista_zone")
class Zone(NamedTuple):
    """A stretch of one thread's time. The scene's are in the batches "update" and "load"."""
    name: str | None
    """NULL if its batch was off; it must outlast the profiler"""
    start: float
    batch: int


class InstanceOptions(TypedDict, total=False):
    """The fields of vista_instance_def. One that is left out or None takes its default."""
    rotation: Vector | None
    """quaternion x, y, z, w; 0: none"""
    scale: Vector | None
    """0: 1"""
    id: int | None
    """0: a new one"""
    set: str | None
    """one of the world's; NULL: none, and its `set` reads VISTA_NONE"""


@result("vista_stale_edit")
class StaleEdit(NamedTuple):
    kind: EditKind
    id: int
    """or 0"""
    position: tuple[float, float, float]
    """0 for what is hidden"""
    reason: str
    """one line, which lasts for the call"""


@result("vista_edit_stats")
class EditStats(NamedTuple):
    additions: int
    """a move is one of each of the first two"""
    removals: int
    """a move is one of each of the first two"""
    strokes: int
    """a move is one of each of the first two"""
    unsaved: int
    bytes: int
    """of the edits and their index, in memory and outside paging.maxBytes"""


@result("vista_ground_palette")
class GroundPalette(NamedTuple):
    """One world's ground materials, as share/vistalod/ground.glsl takes them. Each is a layer."""
    layer_count: int
    first_material: int
    """among the world's: that of layer 0. The others follow it"""
    albedos: int
    """Among the world's textures. Each is a square for every layer, one below another, so its mips can be uploaded as those of an array. `surfaces` has a normal's x and y, and roughness."""
    surfaces: int
    """Among the world's textures. Each is a square for every layer, one below another, so its mips can be uploaded as those of an array. `surfaces` has a normal's x and y, and roughness."""
    weights: int | None
    """among the world's rasters; or VISTA_NONE"""
    uniforms: NDArray[np.float32]
    """for each layer: its mean red, green and blue, and repeats a metre"""
    bucket_size: float
    """a tile's side is this times 2^level"""


@result("vista_ground_frame")
class GroundFrame(NamedTuple):
    """How a position in a tile's mesh, in metres, gives the `place` and `in_tile` that the shader code takes. On a planar world the first only adds the tile's origin, and the second changes nothing."""
    place: tuple[float, ...]
    """a matrix, column by column"""
    in_tile: tuple[float, float, float, float]
    """x and z are multiplied by the first two, and the last two are added"""


@result("vista_water")
class Water(NamedTuple):
    level: float
    """the height of its surface, which on a planar world is its y"""
    depth: float
    """from there down to the ground, in metres"""
    material: int | None
    """of its surface, among the world's"""
    exact: bool
    """no further load could change this answer, be it water or none"""


class LeaseOptions(TypedDict, total=False):
    """The fields of vista_lease_def. One that is left out or None takes its default."""
    max_error: float | None
    """of its terrain, in metres; 0: the finest there is"""
    seconds: float | None
    """from the next update; 0: until released"""
    priority: int | None
    """when not all fit the byte cap, the higher are served first"""
    layers: Texts | None
    """The layers to hold. With none named: all, but data layers that have no range, and the images that are draped on the terrain too."""
    only_tags: Texts | None
    """As a view's: it holds only what has one of `only_tags`, if there are any, and none of `without_tags`. The ground, buildings and data have their layer's name as their tag."""
    without_tags: Texts | None
    """As a view's: it holds only what has one of `only_tags`, if there are any, and none of `without_tags`. The ground, buildings and data have their layer's name as their tag."""


@result("vista_lease_state")
class LeaseState(NamedTuple):
    """A lease after the last update. Handle what left before what entered."""
    phase: LeasePhase
    progress: float
    """from 0 to 1, and 1 only when it is ready or has expired"""
    reason: str
    """why it failed or was refused, else "" """
    nodes: tuple[_results.Node, ...]
    entered_nodes: tuple[_results.Node, ...]
    left_nodes: tuple[_results.Node, ...]
    entered: NDArray[np.void]
    left: NDArray[np.uint64]
    """ids"""


class MountOptions(TypedDict, total=False):
    """The fields of vista_mount_def. One that is left out or None takes its default."""
    priority: int | None
    """Higher lies on top, and of equals the later. The scene's own world has 0."""
    offset: Vector | None
    name: str | None
    """Optional, and unique in the scene. Its ids then follow from the name, wherever it is put. Without one they follow from the offset; at an offset of 0 they are the world's own."""
    hidden_ids: ArrayLike | None
    """as the scene gives them"""
    hidden_sets: Texts | None
    replaces: SupportsIndex | None
    """Optional: the mount that this takes the place of, and whose id it keeps. That reloads or moves an add-on in one update."""


@result("vista_index_range")
class IndexRange(NamedTuple):
    """Part of one of the lists of vista_world."""
    first: int
    count: int  # type: ignore[assignment]


@result("vista_mount_state")
class MountState(NamedTuple):
    """Of the mount as it is on show; or while it is loading, as it will be."""
    phase: MountPhase
    failing: bool
    """some blob of it keeps failing to load"""
    name: str
    """or "" """
    credits: str
    """like the name, it lasts until the next update, mount or unmount"""
    content_hash: int
    priority: int
    rank: int
    """how many worlds lie below it"""
    offset: tuple[float, float, float]
    id_mask: int
    """the scene's id of a thing is its id in this world, XOR this"""
    bounds: Box
    """these are in the scene's coordinates"""
    has_ground: bool
    ground: Box
    layers: IndexRange
    """They may change in any frame that says `world_changed`."""
    models: IndexRange
    """They may change in any frame that says `world_changed`."""
    materials: IndexRange
    """They may change in any frame that says `world_changed`."""
    textures: IndexRange
    """They may change in any frame that says `world_changed`."""
    sets: IndexRange
    """They may change in any frame that says `world_changed`."""
    rasters: IndexRange
    """They may change in any frame that says `world_changed`."""


class NavOptions(TypedDict, total=False):
    """The fields of vista_nav_options. One that is left out or None takes its default."""
    radius: float | None
    """of the agent; 0: 0.4 and 1.8"""
    height: float | None
    """of the agent; 0: 0.4 and 1.8"""
    step: float | None
    """the highest that it can climb, below its height; 0: 0.4"""
    slope: float | None
    """the steepest that it can walk, at most 80; 0: 40"""
    cell_size: float | None
    """from 0.05 to 16. Cells may be up to 2% smaller; 0: 0.5"""
    sea_level: float | None
    """with `has_sea`, no floor at or below it is walkable"""
    ignore_layer: bool | None
    """generate the grid even if the world has the layer"""
    range: float | None
    """The grid is kept ready this far round each viewer, up to 8 tiles; 0: only for routes."""
    steps_per_update: int | None
    """An update's share of search, for all routes together. A step looks at about one cell. At least VISTA_MIN_NAV_STEPS; 0: 8,192."""
    max_tiles: int | None
    """that one search may cross before it gives up; 0: 65,536"""
    max_bytes: int | None
    """of tiles that are kept for later routes; 0: 64 MiB"""


@result("vista_route_result")
class RouteResult(NamedTuple):
    route: int
    """stale by now"""
    outcome: RouteOutcome
    reason: str
    """"" if it was found"""
    length: float
    """along the points"""
    points: NDArray[np.float64]
    """x, y, z of each: the corners, and enough more to follow the ground"""
    cell_size: float
    """of the agent's grid; 0 if that is not known"""
    is_baked: bool
    """whether that is one of the world's layers"""


class RouteOptions(TypedDict, total=False):
    """The fields of vista_route_def. One that is left out or None takes its default."""
    reach: float | None
    """How far either end may move to find a floor, up to 30 cells; 0: to a cell beside it."""
    priority: int | None
    """Higher goes first, and takes the steps and the place of a lower one that is under way."""
    radius: float | None
    """As in vista_nav_options; 0: as the navigation's own agent."""
    height: float | None
    """As in vista_nav_options; 0: as the navigation's own agent."""
    step: float | None
    """As in vista_nav_options; 0: as the navigation's own agent."""
    slope: float | None
    """As in vista_nav_options; 0: as the navigation's own agent."""


@result("vista_nav_stats")
class NavStats(NamedTuple):
    routes: int
    """not yet delivered"""
    steps: int
    """of search, in the last update"""
    jobs: int
    """with the worker"""
    bytes: int
    """of the tiles in memory"""
    tiles_read: int
    """since the start: cells from the layer, and by jobs"""
    tiles_made: int
    """since the start: cells from the layer, and by jobs"""
    cell_size: float
    """of its own agent's grid; 0 until the first route or tile"""
    tile_size: float
    """of its own agent's grid; 0 until the first route or tile"""
    is_baked: bool


@result("vista_paging_stats")
class PagingStats(NamedTuple):
    bytes: int
    """resident, in flight and awaiting release: what the cap bounds"""
    wanted_bytes: int
    """what full detail would take, prefetch aside"""
    instances: int
    """in memory"""
    nodes: int
    in_flight: int
    queued: int
    """wanted, and not yet requested"""
    given_up: int
    """wanted, and reported as failed; they are still being tried"""
    tiles_visited: int
    """by the selection"""
    budget_limited: bool
    """there is less detail because of paging.maxBytes"""
    out_of_memory: bool
    """or because an allocation failed"""
    loads: int
    """Since the scene was made. `loads` and `evictions` count nodes."""
    evictions: int
    """Since the scene was made. `loads` and `evictions` count nodes."""
    failed_loads: int
    """Since the scene was made. `loads` and `evictions` count nodes."""
    cancelled_loads: int
    """Since the scene was made. `loads` and `evictions` count nodes."""
    hit_rate: float
    """the share of newly wanted blobs that were in memory already"""
    mean_latency: float
    """from request to arrival, on the updates' clock"""
    max_latency: float
    """from request to arrival, on the updates' clock"""
    retrying: int
    """as of the last update: wanted blobs whose latest try failed"""


class ParticlesOptions(TypedDict, total=False):
    """The fields of vista_particles_options. One that is left out or None takes its default."""
    max_world_particles: int | None
    """How many particles the world's emitters may hold at once; 0: 2^20."""


class EmitterOptions(TypedDict, total=False):
    """The fields of vista_emitter_def. One that is left out or None takes its default."""
    kind: ParticleKind | str | None
    seed: int | None
    burst: bool | None
    """all `count` at once, rather than a stream"""
    disabled: bool | None
    count: int | None
    """the most that are alive; 0: as many as the rate needs, or 100"""
    rate: float | None
    """births a second; 0: as many as the count allows"""
    head_start: float | None
    """it begins as if it had run for this many seconds"""
    position: Vector | None
    """These three are in the emitter's own space."""
    box: Vector | None
    """the sides of the box, about `position`, that particles start in"""
    direction: Vector | None
    """of any length; 0: +Y"""
    spread: float | None
    """the angle that particles may stray from the direction, up to 180"""
    speed: float | None
    speed_jitter: float | None
    acceleration: Vector | None
    """in the world's space; they add up"""
    gravity: Vector | None
    """in the world's space; they add up"""
    particle_size: float | None
    """0: 1 m"""
    size_jitter: float | None
    """0: 1 m"""
    lifetime: float | None
    """0: 1 s"""
    lifetime_jitter: float | None
    """0: 1 s"""
    angle_jitter: float | None
    """the most, either way: at birth, and in each second"""
    spin: float | None
    """the most, either way: at birth, and in each second"""
    category: str | None
    """NULL: "props" """
    tags: Texts | None


@result("vista_emitter_state")
class EmitterState(NamedTuple):
    group: int
    """its own: read, explain or force it, but do not move or remove it"""
    finished: bool
    """no particle is alive, and none is to come"""
    bounds: Box
    """they hold its particles"""


@result("vista_particle_draw")
class ParticleDrawFields(View):
    """One emitter. Keep a GPU buffer for it for as long as each update lists it."""
    __slots__ = ()
    emitter: Field[int] = Field(0)
    kind: Field[ParticleKind] = Field(1)
    views: Field[int] = Field(2)
    """a bit for each view that sees it"""
    count: Field[int] = Field(3)
    """draw this many instances of a quad"""
    origin: Field[tuple[float, float, float]] = Field(4)
    """positions are relative to this"""
    floats: Field[NDArray[np.float32]] = Field(5)
    """Field f of particle i is floats[f * field_step + i * particle_step]."""
    float_count: Field[int] = Field(6)
    field_step: Field[int] = Field(7)
    particle_step: Field[int] = Field(8)
    changes: Field[NDArray[np.uint32]] = Field(9)
    """What to copy to your buffer: pairs of a first float and a count."""
    change_count: Field[int] = Field(10)
    uniforms: Field[NDArray[np.float32]] = Field(11)
    """for the shader's array vista_uniforms"""
    uniform_count: Field[int] = Field(12)
    """of vec4"""
    texture: Field[_results.Texture | None] = Field(13)
    """or NULL"""
    texture_hash: Field[int] = Field(14)
    """the same for equal textures"""


@result("vista_particle_frame")
class ParticleFrame(View):
    __slots__ = ()
    draw_count: Field[int] = Field(0)
    failure_count: Field[int] = Field(1)
    draws: Field[tuple[_results.ParticleDraw, ...]] = Field(2)
    """the farthest from the first viewer first"""
    failures: Field[tuple[str, ...]] = Field(3)
    """one for each tile of emitters that was refused"""
    emitter_count: Field[int] = Field(4)
    """drawn or not"""
    starved_count: Field[int] = Field(5)
    """of the world's, not drawn for want of max_world_particles or memory"""
    drawn_particles: Field[int] = Field(6)
    stepped_particles: Field[int] = Field(7)


@result("vista_timed_zone")
class TimedZone(NamedTuple):
    batch: str
    name: str
    track: int
    """0, or a number for each thread"""
    start: float
    end: float


@result("vista_model")
class Model(NamedTuple):
    name: str
    category: str
    bounds: Box
    """in its own space"""
    center: tuple[float, float, float]
    radius: float
    level_count: int
    triangles: NDArray[np.uint32]
    """by level"""
    errors: NDArray[np.float32]
    """by level, in metres"""
    has_impostor: bool
    casts_shadows: bool


@result("vista_world")
class World(NamedTuple):
    format_version: int
    content_hash: int
    bounds: Box
    bucket_size: float
    georeferenced: bool
    longitude: float
    """of x = z = 0; on a globe, of the middle of `area`"""
    latitude: float
    """of x = z = 0; on a globe, of the middle of `area`"""
    geodetic: bool
    """A globe: positions are Earth-centred, with +X through longitude 0 and +Z to the north."""
    area: tuple[float, float, float, float]
    """of its land: west, south, east (which may pass 180) and north"""
    lowest: float
    """of its ground: see vista_world_heights"""
    highest: float
    """of its ground: see vista_world_heights"""
    credits: str
    """one to a line; show them with the world"""
    config: str
    """JSON that the world was baked with, or "" """
    tile_count: int
    instance_count: int
    terrain_triangles: int
    """of the finest tiles, skirts aside"""
    texture_count: int
    layers: tuple[str, ...]
    models: tuple[Model, ...]
    materials: tuple[Material, ...]
    sets: tuple[str, ...]
    """each source of instances or buildings is a named set"""
    rasters: tuple[str, ...]
    """images draped on the terrain; "imagery" is its colour"""


CHAIN_VERTEX_DTYPE = table("vista_chain_vertex", 28,
    position=(0, np.float32, 3),
    normal=(12, np.float32, 3),
    source=(24, np.uint32, 0),
)


@result("vista_chain_vertex")
class ChainVertex(NamedTuple):
    """This layout never changes."""
    position: tuple[float, float, float]
    """the normal is zero if the input has none"""
    normal: tuple[float, float, float]
    """the normal is zero if the input has none"""
    source: int
    """the input's vertex to take everything else from"""


@result("vista_chain_level")
class ChainLevel(NamedTuple):
    error: float
    """The greatest distance found from the input's surface to this one, or back. It never falls from level to level."""
    offset: int
    """of the level in the chain"""
    bytes: int
    """of the level in the chain"""
    vertices: NDArray[np.void]
    indices: NDArray[np.uint32]


__all__ = [
    "MAX_VIEWS",
    "MAX_LEVELS",
    "IMPOSTOR",
    "MAX_GROUPS",
    "MAX_TAGS",
    "MAX_VIEW_TAGS",
    "MAX_OPTIONS",
    "MAX_SETTINGS",
    "CELL_SIZE",
    "MAX_OCCLUDERS",
    "RANGE_THINS",
    "RANGE_APPEARS",
    "THRESHOLD_SMALL",
    "THRESHOLD_FAR",
    "THRESHOLD_IMPOSTOR",
    "THRESHOLD_SHADOW",
    "THRESHOLDS",
    "CLUSTERS_SHADOW",
    "CLUSTERS_CLEAR_LATCHES",
    "CLUSTERS_END_FADES",
    "CLUSTER_PASSES",
    "MAX_HIDDEN",
    "MAX_LINES",
    "MAX_EDITS",
    "MAX_EDIT_NAMES",
    "MAX_GROUND_MATERIALS",
    "MAX_LEASES",
    "MAX_LEASE_LAYERS",
    "MAX_MOUNTS",
    "MAX_ROUTES",
    "MAX_NAV_BLOCKS",
    "MIN_NAV_STEPS",
    "MAX_ROUTE_KINDS",
    "MAX_ROUTE_COSTS",
    "MAX_PARTICLES",
    "MAX_PARTICLE_KEYS",
    "MAX_BATCHES",
    "PROFILER_ZONES",
    "Simd",
    "TextureFormat",
    "AlphaMode",
    "MapKind",
    "Shading",
    "Reason",
    "Tier",
    "ViewPlan",
    "NodeKind",
    "Cause",
    "CullStage",
    "HitKind",
    "ColliderShape",
    "LogLevel",
    "Space",
    "EditKind",
    "LeasePhase",
    "MountPhase",
    "RouteOutcome",
    "ParticleKind",
    "ParticleField",
    "Heights",
    "Box",
    "PART_DTYPE",
    "Part",
    "Map",
    "Material",
    "GroupOptions",
    "State",
    "Events",
    "Threshold",
    "RuleValue",
    "Budget",
    "LodStats",
    "SceneOptions",
    "ViewOptions",
    "TileKey",
    "SlotRange",
    "Frame",
    "CostModel",
    "Plan",
    "SLOT_DTYPE",
    "Slot",
    "TileDraw",
    "Batch",
    "DrawList",
    "CLUSTER_RECORD_DTYPE",
    "ClusterRecord",
    "ClusterChange",
    "ClusterFrame",
    "CLUSTER_RANGE_DTYPE",
    "ClusterRange",
    "CLUSTER_MODEL_DTYPE",
    "ClusterModel",
    "ClusterView",
    "INDIRECT_DRAW_DTYPE",
    "IndirectDraw",
    "ClusterBatch",
    "ClusterList",
    "Filter",
    "INSTANCE_DTYPE",
    "Instance",
    "Collider",
    "LINE_VERTEX_DTYPE",
    "LineVertex",
    "InstanceOptions",
    "StaleEdit",
    "EditStats",
    "GroundPalette",
    "GroundFrame",
    "Water",
    "LeaseOptions",
    "LeaseState",
    "MountOptions",
    "IndexRange",
    "MountState",
    "NavOptions",
    "RouteResult",
    "RouteOptions",
    "NavStats",
    "PagingStats",
    "ParticlesOptions",
    "EmitterOptions",
    "EmitterState",
    "ParticleFrame",
    "TimedZone",
    "Model",
    "World",
    "CHAIN_VERTEX_DTYPE",
    "ChainVertex",
    "ChainLevel",
]
