#include "src/lod/calibrator.h"

#include "src/base/vector.h"

enum { KINDS = VISTA_WORK_KINDS };

/* So much of each kind might fill a frame, on slow hardware. */
static const vista_work FRAMEFUL = {{1, 2000, 2e5, 1e5, 2e7}};
/* How far a cost may drift in a frame: the base as a share of the target, the others of themselves.
 */
static const double BASE_DRIFT = 0.01, DRIFT = 0.01;
/* An error counts for no more than this many typical ones, so that a hitch moves little. */
static const double OUTLIER = 2.5, LEAST_NOISE = 0.02;

void vista_calibrator_reset(vista_calibrator *c, double target_ms)
{
    *c = (vista_calibrator){.noise = 0.2};
    for (int i = 0; i < KINDS; i++) {
        const double doubt = target_ms / FRAMEFUL.of[i];
        c->costs.of[i] = doubt / 100;
        c->covariance[i][i] = doubt * doubt;
    }
}

static void let_drift(vista_calibrator *c, double target_ms)
{
    for (int i = 0; i < KINDS; i++) {
        const double doubt = target_ms / FRAMEFUL.of[i];
        const double drift =
            i == VISTA_WORK_BASE ? BASE_DRIFT * target_ms : DRIFT * (c->costs.of[i] + doubt / 1000);
        /* While frames are all alike it learns nothing of some costs, and doubt must not grow for
         * ever. */
        if (c->covariance[i][i] < doubt * doubt + c->costs.of[i] * c->costs.of[i])
            c->covariance[i][i] += drift * drift;
    }
}

void vista_calibrator_learn(vista_calibrator *c, const vista_work *work, double milliseconds,
                            double target_ms)
{
    let_drift(c, target_ms);
    const double predicted = vista_work_cost(work, &c->costs),
                 scale = VISTA_MAX(predicted, target_ms / 10);
    double pull[KINDS] = {0}, variance = c->noise * scale * c->noise * scale;
    for (int i = 0; i < KINDS; i++) {
        for (int j = 0; j < KINDS; j++)
            pull[i] += c->covariance[i][j] * work->of[j];
        variance += pull[i] * work->of[i];
    }
    const double limit = OUTLIER * sqrt(variance),
                 error = VISTA_CLAMP(milliseconds - predicted, -limit, limit);
    c->noise = VISTA_CLAMP(c->noise + (fabs(error) / scale - c->noise) / 10, LEAST_NOISE, 0.5);
    for (int i = 0; i < KINDS; i++) {
        /* Nothing is free, or the planner would have nothing to save on. */
        c->costs.of[i] = VISTA_MAX(c->costs.of[i] + pull[i] * error / variance,
                                   1e-6 * target_ms / FRAMEFUL.of[i]);
        for (int j = 0; j < KINDS; j++)
            c->covariance[i][j] -= pull[i] * pull[j] / variance;
    }
}
