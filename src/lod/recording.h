/* The LOD service's calls as events. Call these only while there is a recorder. */
#ifndef VISTA_LOD_RECORDING_H
#define VISTA_LOD_RECORDING_H

#include "src/lod/lod.h"

void vista_record_config(vista_recorder *recorder, const vista_config *config);
void vista_record_passport(vista_recorder *recorder, const vista_passport *passport);
void vista_record_group(vista_recorder *recorder, const vista_group_def *def, vista_group group);
void vista_record_pose(vista_recorder *recorder, vista_group group, const float *rotation,
                       const float *scale);

vista_controls_event vista_controls_of(const vista_lod *lod);
void vista_record_controls(const vista_lod *lod);
void vista_record_interest(const vista_lod *lod);

#endif
