/* Learns what a frame costs from the times that frames took: a Kalman filter over a linear model.
 */
#ifndef VISTA_LOD_CALIBRATOR_H
#define VISTA_LOD_CALIBRATOR_H

enum {
    VISTA_WORK_BASE,
    VISTA_WORK_BATCHES,
    VISTA_WORK_INSTANCES,
    VISTA_WORK_TRIANGLES,
    VISTA_WORK_PIXELS,
    VISTA_WORK_KINDS
};

/* How much of each kind a frame has, or what one of each kind costs. */
typedef struct vista_work {
    double of[VISTA_WORK_KINDS];
} vista_work;

typedef struct vista_calibrator {
    vista_work costs;
    double covariance[VISTA_WORK_KINDS][VISTA_WORK_KINDS];
    double noise; /* a typical error, as a share of the prediction */
} vista_calibrator;

/* Knowing nothing but about how long a frame should take. */
void vista_calibrator_reset(vista_calibrator *c, double target_ms);
void vista_calibrator_learn(vista_calibrator *c, const vista_work *work, double milliseconds,
                            double target_ms);

static inline double vista_work_cost(const vista_work *work, const vista_work *costs)
{
    double total = 0;
    for (int kind = 0; kind < VISTA_WORK_KINDS; kind++)
        total += work->of[kind] * costs->of[kind];
    return total;
}

#endif
