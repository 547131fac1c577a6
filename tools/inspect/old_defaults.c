#include "tools/inspect/old_defaults.h"

#include "src/base/error.h"
#include "src/base/memory.h"

/* A default that changes after a release needs a new VISTA_TRACE_VERSION and a row here. So does a
 * new key whose default changes decisions. The newest rows come first. */
static const struct {
    uint32_t last_version; /* of the traces that had this default */
    const char *key;
    double value;
    bool is_flag;
} old_defaults[] = {
    {1, "paging.colliders", 0, true},    {1, "farPixels", 0},
    {1, "paging.maxNodes", 200},         {1, "paging.maxInFlight", 16},
    {1, "paging.deliverBytes", 4 << 20},
};

vista_status old_defaults_set(vista_config *config, uint32_t version, vista_error *error)
{
    for (size_t i = 0; i < VISTA_COUNT_OF(old_defaults); i++)
        if (version <= old_defaults[i].last_version)
            VISTA_TRY(vista_config_set(config, old_defaults[i].key,
                                       old_defaults[i].is_flag
                                           ? VISTA_BOOL(old_defaults[i].value != 0)
                                           : VISTA_NUMBER(old_defaults[i].value),
                                       error));
    return VISTA_OK;
}
