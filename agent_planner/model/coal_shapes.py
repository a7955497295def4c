"""Our shapes as coal's, for exact tests of contact. coal is imported on first use."""

from typing import Any

import numpy as np

from agent_planner.model.shapes import Box, Cylinder, Mesh, Shape


def coal_shape(shape: Shape) -> Any:
    import coal

    if isinstance(shape, Mesh):
        model = coal.BVHModelOBBRSS()
        model.beginModel(len(shape.triangles), len(shape.vertices))
        model.addVertices(np.asarray(shape.vertices, np.float64))
        model.addTriangles(shape.triangles.astype(np.int64))
        model.endModel()
        return model
    if isinstance(shape, Box):
        return coal.Box(*shape.size)
    if isinstance(shape, Cylinder):
        return coal.Cylinder(shape.radius, shape.length)
    return coal.Sphere(shape.radius)
