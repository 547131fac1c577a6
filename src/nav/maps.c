#include "src/nav/maps.h"

vista_nav_map *vista_nav_map_create(vista_scene *scene, const vista_nav_kind *kind)
{
    vista_nav_map *map = vista_allocate_zeroed(
        &scene->allocator, 1, sizeof *map + kind->cost_count * sizeof *kind->costs);
    if (!map)
        return NULL;
    vista_route_cost *costs = (vista_route_cost *)(map + 1);
    map->kind = *kind;
    map->kind.costs = costs;
    for (uint32_t i = 0; i < kind->cost_count; i++) {
        costs[i] = kind->costs[i];
        costs[i].material =
            vista_names_keep(&scene->allocator, &scene->lod.names, costs[i].material);
        if (!costs[i].material) {
            vista_release(&scene->allocator, map);
            return NULL;
        }
    }
    return map;
}

void vista_nav_map_destroy(const vista_allocator *allocator, vista_nav_map *map)
{
    vista_index_free(allocator, &map->tiles);
    vista_release(allocator, map->prices.by_material);
    vista_release(allocator, map);
}

bool vista_nav_map_is_of(const vista_nav_map *map, const vista_nav_kind *kind)
{
    const vista_nav_kind *own = &map->kind;
    bool same = own->radius == kind->radius && own->height == kind->height &&
                own->step == kind->step && own->slope == kind->slope &&
                own->cost_count == kind->cost_count && own->ignores_layers == kind->ignores_layers;
    for (uint32_t i = 0; same && i < kind->cost_count; i++)
        same = own->costs[i].cost == kind->costs[i].cost &&
               !strcmp(own->costs[i].material, kind->costs[i].material);
    return same;
}

static void set_price(vista_nav_map *map, uint32_t material, const char *name, float price)
{
    for (uint32_t i = 0; i < map->kind.cost_count; i++)
        if (!strcmp(map->kind.costs[i].material, name))
            price = (float)map->kind.costs[i].cost;
    map->prices.by_material[material] = price;
    map->priced |= price != 1 ? vista_nav_material_bit(material) : 0;
    map->least_price = VISTA_MIN(map->least_price, price);
}

static bool is_road(const vista_stack *stack, uint32_t material)
{
    for (uint32_t slot = 0; slot < stack->slot_count; slot++) {
        const uint32_t own = material - stack->states[slot].materials.first;
        if (stack->mounts[slot] && own < stack->mounts[slot]->manifest.material_count)
            return vista_manifest_shading(&stack->mounts[slot]->manifest, own).is_road;
    }
    return false;
}

/* The one place that knows which name each of the grid's materials has. */
static vista_status set_prices(vista_scene *scene, vista_nav_map *map, vista_error *error)
{
    const float road_price = 0.7F;
    const vista_stack *stack = scene->worlds.shown;
    const uint32_t count = VISTA_MIN(stack->world.material_count + 1, VISTA_NAV_MAX_MATERIALS);
    vista_release(&scene->allocator, map->prices.by_material);
    map->prices = (vista_nav_prices){0};
    map->priced = 0;
    map->least_price = 1;
    if (!(map->prices.by_material = vista_allocate(&scene->allocator, count * sizeof(float))))
        return VISTA_FAIL_MEMORY(error);
    set_price(map, VISTA_NAV_BARE, VISTA_BARE_TERRAIN, 1);
    for (uint32_t i = 0; i + 1 < count; i++)
        set_price(map, vista_nav_material_of(i), stack->world.materials[i]->name,
                  is_road(stack, i) ? road_price : 1);
    map->prices.count = map->priced ? count : 0;
    return VISTA_OK;
}

vista_status vista_nav_map_settle_own(vista_scene *scene, const vista_nav_options *options,
                                      vista_nav_map *own, vista_error *error)
{
    const vista_nav_world world = vista_nav_world_at(scene, 0);
    own->layer = options->ignore_layer ? NULL : vista_nav_layer(world.manifest, 0);
    VISTA_TRY(set_prices(scene, own, error));
    VISTA_TRY(vista_nav_check_world(world.manifest->world, error));
    return own->layer ? vista_nav_read_record(&world, own->layer, &own->spec, error)
                      : vista_nav_settle(options, world.manifest->world, &own->spec, error);
}

/* Takes the layer that was baked for the map's agent, if there is one. */
static vista_status find_layer(const vista_nav_world *world, vista_nav_map *map, vista_error *error)
{
    const vista_nav_record *wanted = &map->spec;
    for (uint32_t agent = 0; (map->layer = vista_nav_layer(world->manifest, agent)); agent++) {
        vista_nav_record baked;
        VISTA_TRY(vista_nav_read_record(world, map->layer, &baked, error));
        if (baked.radius == wanted->radius && baked.height == wanted->height &&
            baked.step == wanted->step && baked.slope == wanted->slope) {
            map->spec = baked;
            break;
        }
    }
    return VISTA_OK;
}

vista_status vista_nav_map_settle(vista_scene *scene, const vista_nav_map *own, vista_nav_map *map,
                                  vista_error *error)
{
    const vista_nav_world world = vista_nav_world_at(scene, 0);
    const vista_nav_kind *kind = &map->kind;
    const vista_nav_options agent = {sizeof agent, kind->radius, kind->height, kind->step,
                                     kind->slope};
    VISTA_TRY(vista_nav_resize(&own->spec, &agent, world.manifest->world, &map->spec, error));
    map->layer = NULL;
    if (own->layer && !kind->ignores_layers)
        VISTA_TRY(find_layer(&world, map, error));
    return set_prices(scene, map, error);
}
