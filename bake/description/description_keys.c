/* The keys of the world description. docs/world.schema.json must say the same. */
#include <float.h>
#include <math.h>

#include "bake/description/description.h"
#include "bake/geo/units.h"

#define FAR VISTA_FAR

/* Each names a field of the struct IN. */
#define KEY(key, what, field) .name = (key), .kind = VISTA_KEY_##what, .offset = offsetof(IN, field)
#define WITHIN(low, high, otherwise) .min = (low), .max = (high), .fallback = (otherwise)
#define OF(type, key) .item = &(key), .item_size = sizeof(type)
#define OF_OBJECTS(type, table)                                                                    \
    .item = &(const vista_key){.kind = VISTA_KEY_OBJECT, .keys = (table)}, .item_size = sizeof(type)

static const vista_key text = {.kind = VISTA_KEY_TEXT}, path = {.kind = VISTA_KEY_PATH};

/* A material's spec and a cover's begin with a scatter's, so these serve them too. */
#define IN vista_scatter_spec
static const vista_key clumping[] = {
    {KEY("size", NUMBER, clumping.size), WITHIN(1, 1e6, NAN), .required = true},
    {KEY("cover", NUMBER, clumping.cover), WITHIN(0, 1, 0.5)},
    {KEY("seed", WHOLE, clumping.seed), WITHIN(0, UINT32_MAX, 0)},
    {0}};
#define SHARED(key, what, field)                                                                   \
    .name = (key), .kind = VISTA_KEY_##what, .offset = offsetof(vista_scatter_spec, field)
/* clang-format off */
#define PLACING_KEYS \
    {SHARED("minSlope", NUMBER, min_slope), WITHIN(0, 90, 0)}, \
    {SHARED("maxSlope", NUMBER, max_slope), WITHIN(0, 90, 90)}, \
    {SHARED("minHeight", NUMBER, min_height), WITHIN(-FAR, FAR, -FAR)}, \
    {SHARED("maxHeight", NUMBER, max_height), WITHIN(-FAR, FAR, FAR)}, \
    {SHARED("mask", LIST, mask), OF(char *, path)}, \
    {.name = "clumping", .kind = VISTA_KEY_OBJECT, .keys = clumping}
#define SOWING_KEYS \
    {SHARED("model", TEXT, model), .required = true}, \
    {SHARED("scale", RANGE, scale), WITHIN(0.001, 1000, 1)}, \
    {SHARED("seed", WHOLE, seed), WITHIN(0, UINT32_MAX, 0)}, \
    {SHARED("keepClear", NUMBER, keep_clear), WITHIN(0, 10000, NAN)}
/* clang-format on */
static const vista_key scatter[] = {{KEY("name", TEXT, name)},
                                    {KEY("perHectare", NUMBER, per_hectare), WITHIN(0, 1e6, 10)},
                                    SOWING_KEYS,
                                    PLACING_KEYS,
                                    {0}};
#undef IN

#define IN vista_cover_spec
static const vista_key cover[] = {
    {KEY("perSquareMetre", NUMBER, per_square_metre), WITHIN(0.0001, 1000, 1)},
    {KEY("range", NUMBER, range), WITHIN(5, 1000, 50)},
    {KEY("material", TEXT, material)},
    SOWING_KEYS,
    PLACING_KEYS,
    {0}};
#undef IN

#define IN vista_material_spec
static const char *const channels[] = {"r", "g", "b", "a", NULL};
static const vista_key material[] = {
    {KEY("name", TEXT, where.name), .required = true},
    {KEY("albedo", PATH, albedo)},
    {KEY("normal", PATH, normal)},
    {KEY("roughness", NUMBER_OR_PATH, roughness), WITHIN(0, 1, 0.9)},
    {KEY("color", TEXT, color)},
    {KEY("metres", NUMBER, metres), WITHIN(0.05, 64, 2)},
    {KEY("channel", WORD, channel), .words = channels},
    {KEY("margin", NUMBER, margin), WITHIN(0, 1000, 0)},
    PLACING_KEYS,
    {0}};
#undef IN

#define IN vista_earthwork_spec
/* clang-format off */
#define EARTHWORK_KEYS \
    {KEY("source", PATH, source), .required = true}, \
    {KEY("layer", TEXT, layer)}, \
    {KEY("where", TEXT, where)}, \
    {KEY("crs", TEXT, crs)}, \
    {KEY("width", NUMBER_OR_TEXT, width), WITHIN(0.5, VISTA_WIDEST_EARTHWORK, NAN)}
/* clang-format on */
static const vista_key road[] = {EARTHWORK_KEYS, {KEY("material", TEXT, material)}, {0}};
static const vista_key water[] = {
    EARTHWORK_KEYS,
    {KEY("level", NUMBER_OR_TEXT, level), WITHIN(-100000, 100000, NAN)},
    {KEY("depth", NUMBER, depth), WITHIN(0.1, 50, 3)},
    {KEY("bed", TEXT, material)},
    {KEY("color", TEXT, color)},
    {0}};
#undef IN

#define IN vista_terrain_spec
static const char *const height_encodings[] = {"first-band", "terrain-rgb", "terrarium", NULL};
static const vista_key raster = {
    .kind = VISTA_KEY_LIST, .offset = offsetof(vista_raster_spec, sources), OF(char *, path)};
static const vista_key terrain[] = {
    {KEY("source", LIST, sources), OF(char *, path)},
    {KEY("maxError", NUMBER, max_error), WITHIN(0.01, 10000, 1)},
    {KEY("imagery", LIST, imagery), OF(char *, path)},
    {KEY("imageryRange", RANGE, imagery_range), WITHIN(-1e9, 1e9, NAN)},
    {KEY("rasters", MAP, rasters), OF(vista_raster_spec, raster)},
    {KEY("materials", LIST, materials), OF_OBJECTS(vista_material_spec, material)},
    {KEY("materialSpacing", NUMBER, material_spacing), WITHIN(0.1, 10000, NAN)},
    {KEY("holes", LIST, holes), OF(char *, path)},
    {KEY("crs", TEXT, crs)},
    {KEY("noData", NUMBER, no_data), WITHIN(-DBL_MAX, DBL_MAX, NAN)},
    {KEY("flood", FLAG, flood)},
    {KEY("coast", FLAG, coast)},
    {KEY("keepDry", LIST, keep_dry), OF(char *, path)},
    {KEY("spacing", PAIR, spacing), WITHIN(0.01, 100000, NAN)},
    {KEY("heightRange", RANGE, height_range), WITHIN(-100000, 100000, NAN)},
    {KEY("heightScale", NUMBER, height_scale), WITHIN(-100000, 100000, NAN)},
    {KEY("heightOffset", NUMBER, height_offset), WITHIN(-100000, 100000, 0)},
    {KEY("heightUnit", WORD, height_unit), .words = vista_unit_words},
    {KEY("heightEncoding", WORD, height_encoding), .words = height_encodings},
    {0}};
#undef IN

#define IN vista_model_spec
static const char *const axes[] = {"y", "z", NULL};
static const char *const colliders[] = {"mesh", "hull", "capsule", "box", "none", NULL};
static const vista_key model[] = {
    {KEY("source", PATH, options.source), .required = true},
    {KEY("category", TEXT, options.category)},
    {KEY("tags", LIST, tags), OF(char *, text)},
    {KEY("scale", NUMBER, options.scale), WITHIN(1e-6, 1e6, 0)},
    {KEY("height", NUMBER, options.height), WITHIN(0.001, 100000, 0)},
    {KEY("unit", NUMBER, options.unit), WITHIN(1e-6, 1e6, 0)},
    {KEY("up", WORD, options.up), .words = axes},
    {KEY("levels", WHOLE, options.levels), WITHIN(1, VISTA_MAX_LEVELS, 0)},
    {KEY("ratio", NUMBER, ratio), WITHIN(0.01, 0.99, 0)},
    {KEY("impostor", SWITCH, options.impostor)},
    {KEY("castsShadows", SWITCH, options.casts_shadows)},
    {KEY("collider", WORD, options.collider), .words = colliders},
    {0}};
#undef IN

static const char *const datums[] = {"sea", "ellipsoid", NULL};
static const char *const decimal_marks[] = {".", ",", NULL};
#define ROWS_KEYS                                                                                  \
    {KEY("name", TEXT, rows.name)}, {KEY("source", PATH, rows.source), .required = true},          \
        {KEY("layer", TEXT, rows.layer)}, {KEY("crs", TEXT, rows.crs)},                            \
        {KEY("encoding", TEXT, rows.encoding)}, {KEY("onGround", SWITCH, rows.on_ground)},         \
        {KEY("heightUnit", WORD, rows.height_unit), .words = vista_unit_words},                    \
        {KEY("heights", WORD, rows.datum), .words = datums},                                       \
        {KEY("decimal", WORD, rows.decimal), .words = decimal_marks},                              \
        {KEY("keep", LIST, rows.keep), OF(char *, text)},                                          \
        {KEY("skipBadRows", FLAG, rows.skip_bad_rows)},                                            \
    {                                                                                              \
        KEY("exactIds", FLAG, rows.exact_ids)                                                      \
    }

#define IN vista_points_spec
static const vista_key point_columns[] = {{KEY("x", TEXT, rows.columns[VISTA_COLUMN_X])},
                                          {KEY("y", TEXT, rows.columns[VISTA_COLUMN_Y])},
                                          {KEY("z", TEXT, rows.columns[VISTA_COLUMN_Z])},
                                          {KEY("lon", TEXT, rows.columns[VISTA_COLUMN_LON])},
                                          {KEY("lat", TEXT, rows.columns[VISTA_COLUMN_LAT])},
                                          {KEY("yaw", TEXT, rows.columns[VISTA_COLUMN_YAW])},
                                          {KEY("scale", TEXT, rows.columns[VISTA_COLUMN_SCALE])},
                                          {KEY("model", TEXT, rows.columns[VISTA_COLUMN_MODEL])},
                                          {KEY("id", TEXT, rows.columns[VISTA_COLUMN_ID])},
                                          {0}};
static const vista_key choice = {.kind = VISTA_KEY_TEXT,
                                 .offset = offsetof(vista_model_choice, model)};
static const vista_key points[] = {
    ROWS_KEYS,
    {KEY("model", TEXT, model)},
    {KEY("models", MAP, choices), OF(vista_model_choice, choice)},
    {.name = "columns", .kind = VISTA_KEY_OBJECT, .keys = point_columns},
    {0}};
#undef IN

#define IN vista_buildings_spec
static const vista_key building_columns[] = {
    {KEY("height", TEXT, rows.columns[VISTA_COLUMN_HEIGHT])},
    {KEY("minHeight", TEXT, rows.columns[VISTA_COLUMN_MIN_HEIGHT])},
    {KEY("minStorey", TEXT, rows.columns[VISTA_COLUMN_MIN_STOREY])},
    {KEY("storeys", TEXT, rows.columns[VISTA_COLUMN_STOREYS])},
    {KEY("color", TEXT, rows.columns[VISTA_COLUMN_WALL_COLOR])},
    {KEY("roofColor", TEXT, rows.columns[VISTA_COLUMN_ROOF_COLOR])},
    {KEY("roofShape", TEXT, rows.columns[VISTA_COLUMN_ROOF_SHAPE])},
    {KEY("roofHeight", TEXT, rows.columns[VISTA_COLUMN_ROOF_HEIGHT])},
    {KEY("roofAngle", TEXT, rows.columns[VISTA_COLUMN_ROOF_ANGLE])},
    {KEY("roofStoreys", TEXT, rows.columns[VISTA_COLUMN_ROOF_STOREYS])},
    {KEY("roofDirection", TEXT, rows.columns[VISTA_COLUMN_ROOF_DIRECTION])},
    {KEY("roofOrientation", TEXT, rows.columns[VISTA_COLUMN_ROOF_ORIENTATION])},
    {KEY("id", TEXT, rows.columns[VISTA_COLUMN_ID])},
    {0}};
static const vista_key buildings[] = {
    ROWS_KEYS,
    {KEY("height", RANGE, height), WITHIN(0.1, 1000, 9)},
    {KEY("roofShape", TEXT, roof_shape)},
    {KEY("storeyHeight", NUMBER, storey_height), WITHIN(0.1, 100, 3)},
    {KEY("windows", FLAG, windows)},
    {.name = "columns", .kind = VISTA_KEY_OBJECT, .keys = building_columns},
    {0}};
#undef IN

#define IN vista_scene_spec
static const vista_key scene[] = {{KEY("name", TEXT, name)},
                                  {KEY("source", PATH, options.source), .required = true},
                                  {KEY("crs", TEXT, crs)},
                                  {KEY("position", POINT, position), WITHIN(-FAR, FAR, 0)},
                                  {KEY("yaw", NUMBER, yaw), WITHIN(-360, 360, 0)},
                                  {KEY("lon", NUMBER, lon), WITHIN(-360, 360, NAN)},
                                  {KEY("lat", NUMBER, lat), WITHIN(-90, 90, NAN)},
                                  {KEY("heading", NUMBER, heading), WITHIN(-360, 360, 0)},
                                  {KEY("id", TEXT, id)},
                                  {KEY("heights", WORD, datum), .words = datums},
                                  {KEY("category", TEXT, options.category)},
                                  {KEY("scale", NUMBER, options.scale), WITHIN(1e-6, 1e6, 0)},
                                  {KEY("unit", NUMBER, options.unit), WITHIN(1e-6, 1e6, 0)},
                                  {KEY("up", WORD, options.up), .words = axes},
                                  {KEY("keep", LIST, keep), OF(char *, text)},
                                  {0}};
#undef IN

#define IN vista_layer_spec
static const vista_key layer[] = {{KEY("source", PATH, source), .required = true},
                                  {KEY("range", NUMBER, range), WITHIN(0, FAR, 0)},
                                  {0}};
#undef IN

#define IN vista_place_spec
static const vista_key place[] = {{KEY("x", NUMBER, x), WITHIN(-FAR, FAR, NAN)},
                                  {KEY("y", NUMBER, y), WITHIN(-1e6, 1e6, NAN)},
                                  {KEY("z", NUMBER, z), WITHIN(-FAR, FAR, NAN)},
                                  {KEY("lon", NUMBER, lon), WITHIN(-360, 360, NAN)},
                                  {KEY("lat", NUMBER, lat), WITHIN(-90, 90, NAN)},
                                  {0}};
#undef IN

#define IN vista_particle_key_spec
static const vista_key channel = {.kind = VISTA_KEY_NUMBER, WITHIN(0, 1000, 1)};
static const vista_key particle_key[] = {{KEY("at", NUMBER, at), WITHIN(0, 1, 0), .required = true},
                                         {KEY("scale", PAIR, scale), WITHIN(0, 1000, 1)},
                                         {KEY("angle", NUMBER, angle), WITHIN(-36000, 36000, 0)},
                                         {KEY("color", LIST, color), OF(double, channel)},
                                         {KEY("opacity", NUMBER, opacity), WITHIN(0, 1, 1)},
                                         {KEY("glow", NUMBER, glow), WITHIN(0, 1, 0)},
                                         {0}};
#undef IN

#define IN vista_emitter_spec
static const char *const particle_kinds[] = {"cpu", "gpu", NULL};
static const vista_key emitter[] = {
    {KEY("name", TEXT, name)},
    {KEY("places", LIST, places), OF_OBJECTS(vista_place_spec, place)},
    {KEY("source", PATH, source)},
    {KEY("crs", TEXT, crs)},
    {KEY("encoding", TEXT, encoding)},
    {KEY("heightUnit", WORD, height_unit), .words = vista_unit_words},
    {KEY("heights", WORD, datum), .words = datums},
    {KEY("above", NUMBER, above), WITHIN(-1e6, 1e6, 0)},
    {KEY("range", NUMBER, range), WITHIN(1, FAR, 2000)},
    {KEY("kind", WORD, kind), .words = particle_kinds},
    {KEY("seed", WHOLE, seed), WITHIN(0, UINT32_MAX, 0)},
    {KEY("count", WHOLE, count), WITHIN(1, 65536, 0)},
    {KEY("rate", NUMBER, rate), WITHIN(0.001, 1e6, 0)},
    {KEY("box", POINT, box), WITHIN(0, 1e6, 0)},
    {KEY("direction", POINT, direction), WITHIN(-1e6, 1e6, 0)},
    {KEY("spread", NUMBER, spread), WITHIN(0, 180, 0)},
    {KEY("speed", NUMBER, speed), WITHIN(0, 1e6, 0)},
    {KEY("speedJitter", NUMBER, speed_jitter), WITHIN(0, 1, 0)},
    {KEY("acceleration", POINT, acceleration), WITHIN(-1e6, 1e6, 0)},
    {KEY("gravity", POINT, gravity), WITHIN(-1e6, 1e6, 0)},
    {KEY("size", NUMBER, size), WITHIN(0.001, 1e6, 1)},
    {KEY("sizeJitter", NUMBER, size_jitter), WITHIN(0, 1, 0)},
    {KEY("lifetime", NUMBER, lifetime), WITHIN(0.001, 3600, 1)},
    {KEY("lifetimeJitter", NUMBER, lifetime_jitter), WITHIN(0, 1, 0)},
    {KEY("angleJitter", NUMBER, angle_jitter), WITHIN(0, 180, 0)},
    {KEY("spin", NUMBER, spin), WITHIN(0, 36000, 0)},
    {KEY("keys", LIST, keys), OF_OBJECTS(vista_particle_key_spec, particle_key)},
    {KEY("texture", PATH, texture)},
    {0}};
#undef IN

#define IN vista_land_cover_spec
static const vista_key land_cover[] = {
    {KEY("color", TEXT, color)},
    {KEY("tree", TEXT, tree)},
    {KEY("ground", TEXT, ground)},
    {KEY("perHectare", NUMBER, per_hectare), WITHIN(0, 400, NAN)},
    {0}};
#undef IN

#define IN vista_agent_spec
static const vista_key agent[] = {{KEY("radius", NUMBER, radius), WITHIN(0.01, 100, 0)},
                                  {KEY("height", NUMBER, height), WITHIN(0.1, 100, 0)},
                                  {KEY("step", NUMBER, step), WITHIN(0.01, 100, 0)},
                                  {KEY("slope", NUMBER, slope), WITHIN(0.1, 80, 0)},
                                  {0}};
#undef IN

#define IN vista_description
static const char *const grids[] = {"planar", "geodetic", NULL};
static const vista_key flightgear[] = {
    {KEY("source", LIST, flightgear.sources), OF(char *, path)},
    {KEY("models", LIST, flightgear.models), OF(char *, path)},
    {KEY("materials", MAP, flightgear.materials), OF_OBJECTS(vista_land_cover_spec, land_cover)},
    {0}};
static const vista_key nav[] = {
    {KEY("seeds", LIST, nav.seeds), OF_OBJECTS(vista_place_spec, place), .required = true},
    {KEY("radius", NUMBER, nav.radius), WITHIN(0.01, 100, 0.4)},
    {KEY("height", NUMBER, nav.height), WITHIN(0.1, 100, 1.8)},
    {KEY("step", NUMBER, nav.step), WITHIN(0.01, 100, 0.4)},
    {KEY("slope", NUMBER, nav.slope), WITHIN(0.1, 80, 40)},
    {KEY("agents", LIST, nav.agents), OF_OBJECTS(vista_agent_spec, agent)},
    {KEY("cellSize", NUMBER, nav.cell_size), WITHIN(0.05, 16, 0.5)},
    {KEY("seaLevel", NUMBER, nav.sea_level), WITHIN(-100000, 100000, NAN)},
    {KEY("x", RANGE, nav.x), WITHIN(-FAR, FAR, NAN)},
    {KEY("z", RANGE, nav.z), WITHIN(-FAR, FAR, NAN)},
    {0}};
static const vista_key area[] = {{KEY("x", RANGE, area.x), WITHIN(-FAR, FAR, NAN)},
                                 {KEY("z", RANGE, area.z), WITHIN(-FAR, FAR, NAN)},
                                 {KEY("lon", RANGE, area.lon), WITHIN(-360, 360, NAN)},
                                 {KEY("lat", RANGE, area.lat), WITHIN(-90, 90, NAN)},
                                 {0}};
static const vista_key hide[] = {{KEY("ids", LIST, hidden_ids), OF(char *, text)},
                                 {KEY("sets", LIST, hidden_sets), OF(char *, text)},
                                 {0}};
static const vista_key world[] = {
    {KEY("$schema", TEXT, schema)},
    {KEY("grid", WORD, grid), .words = grids},
    {KEY("heights", WORD, datum), .words = datums},
    {KEY("terrain", OBJECT, terrain), .keys = terrain},
    {.name = "flightgear", .kind = VISTA_KEY_OBJECT, .keys = flightgear},
    {KEY("models", MAP, models), OF_OBJECTS(vista_model_spec, model)},
    {KEY("scatter", LIST, scatter), OF_OBJECTS(vista_scatter_spec, scatter)},
    {KEY("cover", LIST, cover), OF_OBJECTS(vista_cover_spec, cover)},
    {KEY("roads", LIST, roads), OF_OBJECTS(vista_earthwork_spec, road)},
    {KEY("water", LIST, water), OF_OBJECTS(vista_earthwork_spec, water)},
    {KEY("instances", LIST, instances), OF_OBJECTS(vista_points_spec, points)},
    {KEY("buildings", LIST, buildings), OF_OBJECTS(vista_buildings_spec, buildings)},
    {KEY("scenes", LIST, scenes), OF_OBJECTS(vista_scene_spec, scene)},
    {KEY("layers", MAP, layers), OF_OBJECTS(vista_layer_spec, layer)},
    {KEY("emitters", LIST, emitters), OF_OBJECTS(vista_emitter_spec, emitter)},
    {.name = "nav", .kind = VISTA_KEY_OBJECT, .keys = nav},
    {.name = "area", .kind = VISTA_KEY_OBJECT, .keys = area},
    {KEY("origin", PAIR, origin), WITHIN(-180, 180, NAN)},
    {KEY("bucketSize", NUMBER, bucket_size), WITHIN(16, 100000, NAN)},
    {KEY("credits", LIST, credits), OF(char *, text)},
    {.name = "hide", .kind = VISTA_KEY_OBJECT, .keys = hide},
    {KEY("config", JSON, config)},
    {0}};

const vista_key vista_description_key = {.kind = VISTA_KEY_OBJECT, .keys = world};
