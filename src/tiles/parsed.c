#include "src/tiles/parsed.h"

#include "src/base/error.h"

vista_status vista_parse_blob(vista_blob_kind kind, vista_bytes blob, vista_parsed *parsed,
                              vista_error *error)
{
    *parsed = (vista_parsed){blob};
    if (kind == VISTA_BLOB_PAGE) {
        VISTA_TRY(vista_parse_page(blob, &parsed->page, error));
        parsed->needs = parsed->page.needs;
    } else if (kind == VISTA_BLOB_MESH) {
        VISTA_TRY(vista_parse_mesh(blob, &parsed->mesh, error));
        parsed->needs = parsed->mesh.needs;
    } else if (kind == VISTA_BLOB_INSTANCES) {
        VISTA_TRY(vista_parse_instances(blob, &parsed->instances, error));
        parsed->needs = parsed->instances.needs;
    }
    return VISTA_OK;
}
