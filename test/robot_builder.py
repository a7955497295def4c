"""Small descriptions and mesh files, written for one test."""

import struct

import numpy as np

from agent_planner.model.meshes import triangulate
from agent_planner.model.shapes import Box


def link(name, geometry="", xyz="0 0 0", tag="collision"):
    solid = f'<{tag}><origin xyz="{xyz}"/><geometry>{geometry}</geometry></{tag}>'
    return f'<link name="{name}">{solid if geometry else ""}</link>'


def joint(name, parent, child, kind="revolute", xyz="0 0 0", axis="0 0 1", span=(-2, 2), more=""):
    limit = f'<limit lower="{span[0]}" upper="{span[1]}" velocity="2" effort="1"/>' if span else ""
    return (
        f'<joint name="{name}" type="{kind}"><parent link="{parent}"/><child link="{child}"/>'
        f'<origin xyz="{xyz}"/><axis xyz="{axis}"/>{limit}{more}</joint>'
    )


def urdf(*elements, name="test"):
    body = "\n".join(elements)
    return f'<?xml version="1.0" encoding="utf-8"?>\n<robot name="{name}">\n{body}\n</robot>\n'


def chain(count, length=0.2, radius=0.02):
    """The links `l0` to `l<count>` of an upright arm, and its joints: a pan, then hinges."""
    rod = f'<cylinder radius="{radius}" length="{length - 3 * radius}"/>'
    elements = [link(f"l{i}", rod, f"0 0 {length / 2}") for i in range(count + 1)]
    for i in range(count):
        axis = "0 0 1" if i % 3 == 0 else "0 1 0"
        elements.append(joint(f"j{i + 1}", f"l{i}", f"l{i + 1}", xyz=f"0 0 {length}", axis=axis))
    return elements


def mesh_file(suffix, size=(0.1, 0.2, 0.4), unit=1.0):
    """A box from the origin to `size`. `unit` is what a Collada file says that its unit is."""
    box = triangulate(Box(size))
    points, faces = box.vertices + np.array(size) / 2, box.triangles
    rows = [" ".join(f"{x:g}" for x in point) for point in points]
    if suffix == "binary.stl":
        facets = (struct.pack("<12fH", 0, 0, 0, *points[face].ravel(), 0) for face in faces)
        return b"solid, though binary".ljust(80) + struct.pack("<I", len(faces)) + b"".join(facets)
    if suffix == "stl":
        loops = ["".join(f"vertex {rows[i]}\n" for i in face) for face in faces]
        facets = [f"facet normal 0 0 0\nouter loop\n{loop}endloop\nendfacet\n" for loop in loops]
        return f"solid box\n{''.join(facets)}endsolid box\n".encode()
    if suffix == "obj":
        lines = [f"v {row}" for row in rows] + ["f {} {} {}".format(*face + 1) for face in faces]
        return "\n".join([*lines, ""]).encode()
    if suffix == "ply":
        header = ["ply", "format ascii 1.0", f"element vertex {len(rows)}"]
        header += [f"property float {axis}" for axis in "xyz"]
        header += [f"element face {len(faces)}", "property list uchar int vertex_indices"]
        lines = [*header, "end_header", *rows, *("3 {} {} {}".format(*face) for face in faces)]
        return "\n".join([*lines, ""]).encode()
    return f"""<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="{unit}"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh>
<source id="s"><float_array id="a" count="{points.size}">{" ".join(rows)}</float_array>
<technique_common><accessor source="#a" count="{len(rows)}" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
</accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<triangles count="{len(faces)}"><input semantic="VERTEX" source="#v" offset="0"/>
<p>{" ".join(map(str, faces.ravel()))}</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="w"><node id="n"><instance_geometry url="#g"/></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#w"/></scene>
</COLLADA>""".encode()
