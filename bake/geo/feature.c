/* The columns and tags of a vector file's features. */
#include <cpl_string.h>

#include "bake/geo/number.h"
#include "bake/geo/vector_file.h"

static const char *text_in(OGRFeatureH feature, const char *column)
{
    const int index = OGR_F_GetFieldIndex(feature, column);
    return index < 0 ? "" : OGR_F_GetFieldAsString(feature, index);
}

const char *vista_feature_text(OGRFeatureH feature, const char *column)
{
    const char *text = text_in(feature, column);
    text = *text ? text : vista_tag_among(text_in(feature, "other_tags"), column);
    return *text ? text : vista_tag_among(text_in(feature, "tags"), column);
}

bool vista_feature_may_have(OGRFeatureH feature, const char *column)
{
    return OGR_F_GetFieldIndex(feature, column) >= 0 ||
           OGR_F_GetFieldIndex(feature, "other_tags") >= 0 ||
           OGR_F_GetFieldIndex(feature, "tags") >= 0;
}

double vista_feature_metres(OGRFeatureH feature, const char *column)
{
    char **parts = CSLTokenizeString2(vista_feature_text(feature, column), ";",
                                      CSLT_STRIPLEADSPACES | CSLT_STRIPENDSPACES);
    double metres = NAN, each;
    for (char **part = parts; *part; part++)
        if (vista_number_parse(*part, strchr(*part, ',') ? ',' : '.', &each) == VISTA_NUMBER_READ)
            metres = fmax(metres, each);
    CSLDestroy(parts);
    return metres;
}
