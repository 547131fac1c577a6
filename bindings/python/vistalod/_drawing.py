"""Views, nodes and draw lists. docs/integrating.md shows how a renderer uses them."""

from collections.abc import Iterator
from typing import SupportsIndex, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _declarations as d
from . import _native as c
from ._results import Node

__all__ = ["cause_text"]


class Drawing:
    """Part of Scene. Frames and draw lists last until the next update, and nodes longer."""

    _handle: c.Handle

    def set_view(self, index: int = 0, **view: Unpack[d.ViewOptions]) -> None:
        """Sets one of the cameras, in place of all that it had."""
        c.vista_view_set(self._handle, index, view)

    def remove_view(self, index: int = 0) -> None:
        c.vista_view_set(self._handle, index, None)

    def progress(self, view: int = 0) -> float:
        """From 0 to 1, and 1 exactly when all has arrived that the view wants and that fits."""
        return c.vista_view_progress(self._handle, view)

    def draws(self, view: int = 0) -> d.DrawList:
        return c.vista_scene_draws(self._handle, view)

    def matrices(self, draws: d.DrawList, batch: d.Batch) -> NDArray[np.float32]:
        """For each instance, 16 floats by columns: from model space to the list's origin."""
        if type(batch) is not d.Batch:
            raise TypeError("batch: expected a Batch")
        matrices = np.empty((batch.count, 16), np.float32)
        c.vista_batch_matrices(self._handle, draws, batch, matrices)
        return matrices

    def draw_slot(self, group: SupportsIndex) -> int | None:
        """The slot that batches list a group by, if its model is the world's."""
        return c.vista_group_draw_slot(self._handle, group)

    def texture(self, index: int) -> Node | None:
        """The node to bind for one of the world's textures."""
        return c.vista_scene_texture(self._handle, index)

    def palette(self, node: Node) -> d.GroundPalette | None:
        """The ground materials of the world that a node is of, if it has any."""
        return c.vista_node_palette(self._handle, node)

    def ground_frame(self, node: Node) -> d.GroundFrame | None:
        """How positions in a tile's mesh give the places that the ground's shader code takes."""
        return c.vista_node_ground_frame(self._handle, node)

    def set_occluders(self, corners: ArrayLike) -> None:
        """Replaces your own occluders: an array of the shape (n, 4, 3)."""
        c.vista_scene_set_occluders(self._handle, corners)

    def depth(self, view: int = 0) -> NDArray[np.float32] | None:
        """The depth buffer that the view was culled with, in rows from the bottom."""
        metres, width, height = c.vista_view_depth(self._handle, view)
        return None if metres is None else metres.reshape(height, width)

    def cluster_frame(self) -> d.ClusterFrame:
        """For a renderer that culls on the GPU: the records that changed."""
        return c.vista_scene_cluster_frame(self._handle)

    def clusters(self, view: int = 0) -> d.ClusterList | None:
        """None if the view's baked instances are in its draw list."""
        return c.vista_scene_clusters(self._handle, view)

    # Nodes

    def nodes(self) -> Iterator[Node]:
        """Those in memory."""
        node = None
        while node := c.vista_node_next(self._handle, node):
            yield node

    def confirm(self, node: Node) -> None:
        """With `confirm_uploads`: it can now be drawn."""
        c.vista_node_confirm(self._handle, node)

    def release_data(self, node: Node) -> bool:
        """Frees the scene's copy of what you have uploaded. False if the scene needs it."""
        return c.vista_node_release_data(self._handle, node)

    @property
    def stats(self) -> d.PagingStats:
        return c.vista_paging_read_stats(self._handle)

    def layer_bytes(self, layer: str) -> int:
        """The share of `stats.bytes` of one of the world's layers, "models" or "textures"."""
        return c.vista_paging_layer_bytes(self._handle, layer)

    def reset_failures(self) -> None:
        """Tries the failed blobs again at once."""
        c.vista_paging_reset_failures(self._handle)


def cause_text(cause: d.Cause) -> str:
    """Why a node was requested, is kept or was dropped, in words."""
    return c.vista_cause_text(cause)
