#include "tools/player/gpu_culler.h"

#include "clusters_glsl.h"

/* As clusters.glsl numbers them. */
enum {
    BIND_SLOTS,
    BIND_RECORDS,
    BIND_RANGES,
    BIND_MODELS,
    BIND_STATES,
    BIND_DRAWS,
    BIND_INSTANCES
};
enum { BIND_VIEW = 0, PASS_LOCATION = 0 };

bool gpu_culler_open(gpu_culler *c, vista_error *error)
{
    return (c->program = renderer_compute_program(clusters_glsl, error)) != 0;
}

void gpu_culler_close(gpu_culler *c)
{
    for (int i = 0; i < VISTA_MAX_VIEWS; i++)
        gpu_buffer_free(&c->states[i]);
    for (int i = 0; i < RENDERER_VIEWS; i++) {
        gpu_buffer_free(&c->draws[i]);
        gpu_buffer_free(&c->instances[i]);
    }
    gpu_buffer_free(&c->records);
    gpu_buffer_free(&c->view);
    gpu_buffer_free(&c->ranges);
    gpu_buffer_free(&c->models);
    glDeleteProgram(c->program);
}

static void copy_records(gpu_culler *c, const vista_cluster_frame *frame)
{
    const size_t size = sizeof(vista_cluster_record);
    gpu_buffer_reserve(&c->records, size * frame->capacity);
    for (uint32_t i = 0; i < frame->change_count; i++) {
        const vista_cluster_change *change = frame->changes[i];
        gpu_buffer_write(&c->records, size * change->first, change->records, size * change->count);
    }
}

/* Without `data` it keeps what it holds. */
static void bind_storage(GLuint binding, gpu_buffer *buffer, const void *data, size_t bytes)
{
    gpu_buffer_reserve(buffer, bytes);
    if (data)
        gpu_buffer_write(buffer, 0, data, bytes);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer->name);
}

static void run_list(gpu_culler *c, int view, const vista_cluster_list *list, uint32_t slot_count)
{
    gpu_buffer_reserve(&c->view, sizeof *list->view);
    gpu_buffer_write(&c->view, 0, list->view, sizeof *list->view);
    glBindBufferBase(GL_UNIFORM_BUFFER, BIND_VIEW, c->view.name);
    bind_storage(BIND_RANGES, &c->ranges, list->ranges,
                 sizeof *list->ranges * list->view->range_count);
    bind_storage(BIND_MODELS, &c->models, list->models, sizeof *list->models * list->model_count);
    bind_storage(BIND_DRAWS, &c->draws[view], list->draws,
                 sizeof *list->draws * list->view->draw_count);
    bind_storage(BIND_STATES, &c->states[list->viewer], NULL, sizeof(uint32_t) * slot_count);
    bind_storage(BIND_INSTANCES, &c->instances[view], NULL,
                 sizeof(vista_drawn_instance) * list->max_instances);
    for (GLuint pass = 0; pass < VISTA_CLUSTER_PASSES; pass++) {
        glUniform1ui(PASS_LOCATION, pass);
        glDispatchCompute(list->work_groups[pass], 1, 1);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    }
}

void gpu_culler_run(gpu_culler *c, const vista_scene *scene, const vista_frame *frame,
                    const gpu_buffer *slots)
{
    if (!c->program)
        return;
    copy_records(c, vista_scene_cluster_frame(scene));
    glUseProgram(c->program);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_SLOTS, slots->name);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_RECORDS, c->records.name);
    for (int view = 0; view < RENDERER_VIEWS; view++) {
        const vista_cluster_list *list = vista_scene_clusters(scene, (uint32_t)view);
        if (list)
            run_list(c, view, list, frame->slot_capacity);
    }
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT |
                    GL_BUFFER_UPDATE_BARRIER_BIT);
}

uint64_t gpu_culler_count_triangles(const gpu_culler *c, const vista_scene *scene, int view)
{
    const vista_cluster_list *list = vista_scene_clusters(scene, (uint32_t)view);
    uint64_t triangles = 0;
    glBindBuffer(GL_COPY_READ_BUFFER, c->draws[view].name);
    for (uint32_t i = 0; list && i < list->view->draw_count; i++) {
        vista_indirect_draw draw;
        glGetBufferSubData(GL_COPY_READ_BUFFER, (GLintptr)(sizeof draw * i), sizeof draw, &draw);
        triangles += (uint64_t)(draw.index_count / 3) * draw.instance_count;
    }
    return triangles;
}
