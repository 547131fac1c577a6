#include "bake/intake/intake.h"

#include <cpl_conv.h>
#include <inttypes.h>

#include "store/archive/properties.h"

enum { ROWS_BETWEEN_STOPS = 4096 };

const char *vista_intake_row_word(const vista_intake *intake)
{
    return intake->rows.layer ? "feature" : "line";
}

static void note_fault(vista_intake *intake, const vista_error *fault)
{
    const vista_rows *rows = &intake->rows;
    if (intake->fault_count == 0)
        intake->first_fault = *fault;
    if (intake->fault_count < VISTA_LISTED_FAULTS) {
        intake->faulty_rows[intake->fault_count] = rows->number;
        if (rows->spec->skip_bad_rows)
            vista_warn(intake->stage->reporter, "%s", fault->message);
    }
    intake->fault_count++;
}

static vista_status report_faults(const vista_intake *intake, vista_error *error)
{
    const vista_rows_spec *spec = intake->rows.spec;
    size_t count = intake->fault_count;
    if (spec->skip_bad_rows) {
        vista_warn(intake->stage->reporter, "%s: skipped %zu of %zu rows", spec->source, count,
                   intake->row_count);
        return VISTA_OK;
    }
    char others[256] = "";
    if (count > 1)
        snprintf(others, sizeof others, "; %zu more bad, at %s", count - 1,
                 vista_intake_row_word(intake));
    for (size_t i = 1; i < VISTA_MIN(count, VISTA_LISTED_FAULTS); i++)
        snprintf(others + strlen(others), sizeof others - strlen(others), "%s %zu",
                 i > 1 ? "," : "", intake->faulty_rows[i]);
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                      "%s%s%s (\"skipBadRows\" or --skip-bad-rows leaves such rows out)",
                      intake->first_fault.message, others,
                      count > VISTA_LISTED_FAULTS ? ", ..." : "");
}

static vista_status check_file(vista_intake *intake, vista_error *error)
{
    vista_rows *rows = &intake->rows;
    vista_texts keep = rows->spec->keep;
    intake->kept_columns = vista_arena_take(&rows->arena, keep.count, sizeof(int));
    if (!intake->kept_columns)
        return VISTA_FAIL_MEMORY(error);
    for (size_t i = 0; i < keep.count; i++)
        VISTA_TRY(
            vista_column_require(rows->headers, keep.items[i], &intake->kept_columns[i], error));
    return vista_crs_join_site(&rows->crs, &intake->stage->layout->site, error);
}

/* Warns when a set takes its ids from another column than in the world being replaced. */
static vista_status note_id_source(const vista_intake *intake, vista_error *error)
{
    const vista_rows *rows = &intake->rows;
    const int column = rows->columns[VISTA_COLUMN_ID];
    const char *header = intake->has_own_ids ? rows->headers.items[column] : NULL;
    uint64_t source = rows->spec->exact_ids + (header ? 2 : rows->z_use == VISTA_Z_USED ? 4 : 0);
    uint64_t before;
    char name[32];
    snprintf(name, sizeof name, "ids:%016" PRIx64, intake->set.seed);
    if (vista_previous_recipe(intake->stage->previous, name, &before) && before != source)
        vista_warn(intake->stage->reporter, "%s: its ids change, as they now follow from %s%s",
                   rows->spec->source, header ? "the column " : "its rows' positions",
                   header ? header : "");
    return vista_writer_note_recipe(intake->stage->writer, name, source, error);
}

vista_status vista_intake_read(vista_intake *intake, const vista_stage *stage,
                               const vista_rows_spec *spec, vista_row_reader *read, void *user,
                               vista_error *error)
{
    *intake = (vista_intake){.stage = stage};
    VISTA_TRY(vista_rows_open(&intake->rows, spec, error));
    VISTA_TRY(vista_rows_blame(&intake->rows, check_file(intake, error), error));
    VISTA_TRY(vista_set_add(stage->writer, stage->reporter, spec->name,
                            CPLGetBasename(spec->source), &intake->set, error));
    for (;; intake->row_count++) {
        bool found;
        vista_error fault;
        if (intake->row_count % ROWS_BETWEEN_STOPS == 0)
            VISTA_TRY(vista_check_stop(stage->reporter, error));
        VISTA_TRY(vista_rows_next(&intake->rows, &found, error));
        if (!found)
            break;
        vista_status status = read(user, intake, &fault);
        if (status == VISTA_ERROR_MEMORY)
            return VISTA_FAIL_MEMORY(error);
        if (status == VISTA_OK)
            continue;
        vista_error_prefix(&fault, "%s: %s %zu", spec->source, vista_intake_row_word(intake),
                           intake->rows.number);
        if (status == VISTA_ERROR_ARGUMENT)
            return VISTA_FAIL(error, status, "%s", fault.message);
        note_fault(intake, &fault);
    }
    VISTA_TRY(vista_rows_check_degrees(&intake->rows, &stage->layout->site,
                                       stage->mosaic->maps.count > 0, error));
    const bool has_extent =
        stage->mosaic->maps.count && vista_has_map_axes(stage->layout->site.grid);
    VISTA_TRY(vista_rows_check_axes(
        &intake->rows, has_extent ? stage->mosaic->extent : vista_rect_empty(), error));
    VISTA_TRY(note_id_source(intake, error));
    if (intake->row_count == 0)
        vista_warn(stage->reporter, "%s: it has no rows", spec->source);
    return intake->fault_count ? report_faults(intake, error) : VISTA_OK;
}

static void warn_of_omissions(const vista_intake *intake)
{
    const vista_rows *rows = &intake->rows;
    const char *source = rows->spec->source;
    if (intake->outside_count)
        vista_warn(intake->stage->reporter,
                   "%s: %zu of %zu rows lie outside the terrain and are left out%s", source,
                   intake->outside_count, intake->row_count,
                   !rows->crs.is_given && intake->stage->layout->site.georeferenced
                       ? "; it has no \"crs\", so it is taken as metres from the origin"
                   : rows->crs.in_degrees && intake->outside_count == intake->row_count
                       ? "; are longitude and latitude swapped?"
                       : "");
    if (intake->cropped_count)
        vista_warn(intake->stage->reporter,
                   "%s: %zu of %zu rows lie outside the \"area\" and are left out", source,
                   intake->cropped_count, intake->row_count);
    if (rows->row_above_header)
        vista_warn(intake->stage->reporter,
                   "%s: line %zu looks like a row, but all above the header is left out", source,
                   rows->row_above_header);
    if (rows->csv.comment_count)
        vista_warn(intake->stage->reporter,
                   "%s: %zu lines are left out as # comments, the first at line %zu", source,
                   rows->csv.comment_count, rows->csv.first_comment);
    if (rows->void_z_count)
        vista_warn(intake->stage->reporter,
                   "%s: %zu of %zu rows have a Z of -9999, and stand on the ground", source,
                   rows->void_z_count, intake->row_count);
    if (rows->z_use == VISTA_Z_ALL_ZERO && vista_has_ground(intake->stage->ground))
        vista_warn(intake->stage->reporter,
                   "%s: every Z is 0, so its rows stand on the ground (\"onGround\")", source);
}

void vista_intake_end(vista_intake *intake, vista_status outcome)
{
    if (outcome == VISTA_OK)
        warn_of_omissions(intake);
    vista_rows_close(&intake->rows);
    vista_index_free(NULL, &intake->claimed);
}

vista_status vista_intake_own_id(const vista_intake *intake, uint64_t *id, bool *found,
                                 vista_error *error)
{
    const vista_rows *rows = &intake->rows;
    const char *text = vista_rows_cell(rows, rows->columns[VISTA_COLUMN_ID]);
    uint64_t number;
    bool is_whole = vista_id_parse(text, &number);
    *found = *text != '\0';
    if (rows->spec->exact_ids && !is_whole)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "the id \"%.60s\" is not a whole number, as \"exactIds\" needs", text);
    if (rows->spec->exact_ids)
        *id = number;
    else if (*found)
        *id = vista_id_in_set(vista_set_name(intake->stage->writer, intake->set.index), text);
    return VISTA_OK;
}

static vista_status keep_columns(vista_intake *intake, uint64_t id, vista_error *error)
{
    vista_texts keep = intake->rows.spec->keep;
    cJSON *properties = cJSON_CreateObject();
    bool room = properties != NULL;
    for (size_t i = 0; room && i < keep.count; i++)
        room = cJSON_GetObjectItemCaseSensitive(properties, keep.items[i]) ||
               vista_rows_keep(&intake->rows, intake->kept_columns[i], keep.items[i], properties);
    vista_status status =
        room ? vista_properties_keep(intake->stage->properties, id, properties, error)
             : VISTA_FAIL_MEMORY(error);
    cJSON_Delete(properties);
    return status;
}

vista_status vista_intake_claim(vista_intake *intake, uint64_t id, bool is_own, vista_error *error)
{
    const uint32_t earlier = vista_index_find(&intake->claimed, id);
    if (earlier != VISTA_NONE)
        return VISTA_FAIL(error, VISTA_ERROR_DUPLICATE, "the same %s as %s %zu",
                          is_own ? "id" : "position, and so the same id,",
                          vista_intake_row_word(intake), (size_t)earlier);
    if (!vista_index_put(NULL, &intake->claimed, id, (uint32_t)intake->rows.number))
        return VISTA_FAIL_MEMORY(error);
    intake->has_own_ids |= is_own;
    return intake->rows.spec->keep.count ? keep_columns(intake, id, error) : VISTA_OK;
}

vista_status vista_intake_height(const vista_intake *intake, vista_point at, double *y,
                                 vista_error *error)
{
    const vista_stage *stage = intake->stage;
    const vista_site *site = &stage->layout->site;
    const vista_datum own = intake->rows.spec->datum;
    if (isnan(*y) || !own || own == stage->description->datum)
        return VISTA_OK;
    if (!site->georeferenced || site->plane || !site->grid->mapping->to_lonlat(site, &at))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "heights: they can be converted only on the Earth");
    const vista_status status =
        vista_geoid_convert(stage->geoid, at, own, stage->description->datum, y, error);
    return status == VISTA_OK ? status : VISTA_ERROR_ARGUMENT; /* no other row would fare better */
}
