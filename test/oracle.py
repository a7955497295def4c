"""An independent judge of collisions: Pinocchio and coal, on the description's real geometry.

From our `Robot` it takes the description's text and location, names, the exempt pairs, which
links' visuals stand in for collision geometry, and the offsets of the frames that were added to
the URDF. Like coal, it sees a mesh as a surface.
"""

from collections.abc import Mapping
from itertools import combinations
from xml.dom import expatbuilder

import coal
import numpy as np
import pinocchio as pin

from agent_planner.model.shapes import Box, Cylinder, Sphere

FLOOR_TOP = 0.005


class Oracle:
    """As in the product, links that cannot move are not judged against the scene, and a mobile
    robot may touch a floor with all but its arms."""

    def __init__(self, robot):
        self.robot = robot
        urdf, self._mimics = _for_pinocchio(robot)
        self.model = pin.buildModelFromXML(urdf)
        self.geometry = pin.buildGeomFromUrdfString(self.model, urdf, pin.GeometryType.COLLISION)
        solids = list(self.geometry.geometryObjects)
        self._links = [self.model.frames[solid.parentFrame].name for solid in solids]
        for a, b in combinations(range(len(solids)), 2):
            pair = frozenset((self._links[a], self._links[b]))
            if solids[a].parentJoint != solids[b].parentJoint and pair not in robot.exempt:
                self.geometry.addCollisionPair(pin.CollisionPair(a, b))
        self._pairs = [(pair.first, pair.second) for pair in self.geometry.collisionPairs]
        self._data, self._placements = self.model.createData(), pin.GeometryData(self.geometry)
        self._shapes = [solid.geometry for solid in solids]
        self._boxes = np.array([_local_box(shape) for shape in self._shapes]).reshape(-1, 2, 3)
        self._moves = np.array([robot.mobile or solid.parentJoint > 0 for solid in solids], bool)
        arms = {self.model.getJointId(arm.joints[0]) for arm in robot.arms}
        self._in_arm = np.array(
            [bool(arms & {*self.model.supports[s.parentJoint]}) for s in solids]
        )
        self._joints = [
            (name, joint.idx_q, joint.nq)
            for name, joint in list(zip(self.model.names, self.model.joints, strict=True))[1:]
        ]
        self._solids = {}

    def collisions(self, positions, scene=None, allowed=()):
        """The sorted pairs of names in contact, but for those `allowed`.

        `positions` is {joint: value}, with the joints left out at rest, or a whole configuration.
        """
        base = self._place(positions)
        found = []
        if pin.computeCollisions(self.geometry, self._placements, False):
            results = zip(self._pairs, self._placements.collisionResults, strict=True)
            found = [(self._links[a], self._links[b]) for (a, b), r in results if r.isCollision()]
        if scene is not None:
            found += self._with_scene(base, scene)
        excused = {frozenset(pair) for pair in allowed}
        return sorted({pair for pair in found if frozenset(pair) not in excused})

    def first_collision(self, motion, scene=None, allowed=(), step=None):
        """None, or the index of the first positions in collision, and the pairs.

        With `step`, the straight line that leads to each is judged too, at that spacing.
        """
        names, before = self.robot.joint_names, None
        for index, positions in enumerate(motion):
            values = self._by_name(positions)
            q = np.array([values[name] for name in names])
            before = q if before is None else before
            count = max(1, int(np.ceil(np.abs(q - before).max() / step))) if step else 1
            for between in np.linspace(before, q, count + 1)[1:]:
                if pairs := self.collisions(between, scene, allowed):
                    return index, pairs
            before = q
        return None

    def link_pose(self, positions, link):
        """4x4, in the scene's frame."""
        return self._place(positions) @ self._in_root(link)

    def _by_name(self, positions):
        if isinstance(positions, Mapping):
            assert set(positions) <= {*self.robot.joint_names, *self._mimics}
            return {**self._by_name(self.robot.rest), **positions}
        return dict(zip(self.robot.joint_names, map(float, positions), strict=True))

    def _value(self, joint, values):
        if joint not in self._mimics:
            return values[joint]
        leader, multiplier, offset = self._mimics[joint]
        return multiplier * self._value(leader, values) + offset

    def _place(self, positions):
        """Updates Pinocchio's data, and returns the pose of the root."""
        values, q = self._by_name(positions), np.zeros(self.model.nq)
        for name, index, size in self._joints:
            value = self._value(name, values)
            q[index : index + size] = value if size == 1 else (np.cos(value), np.sin(value))
        pin.updateGeometryPlacements(self.model, self._data, self.geometry, self._placements, q)
        if not self.robot.mobile:
            return np.eye(4)
        turn = pin.rpy.rpyToMatrix(0.0, 0.0, values["base_yaw"])
        return pin.SE3(turn, np.array([values["base_x"], values["base_y"], 0.0])).homogeneous

    def _in_root(self, link):
        if self.model.existFrame(link, pin.FrameType.BODY):
            frame = self.model.getFrameId(link, pin.FrameType.BODY)
            return pin.updateFramePlacement(self.model, self._data, frame).homogeneous
        [added] = [other for other in self.robot.links if other.name == link]
        return self._in_root(self.robot.links[added.parent].name) @ added.origin

    def _with_scene(self, base, scene):
        poses = base @ np.array([pose.homogeneous for pose in self._placements.oMg]).reshape(
            -1, 4, 4
        )
        links = list(zip(self._links, self._shapes, poses, strict=True))
        boxes = _world_boxes(self._boxes, poses)
        obstacles, held, found = [], [], []
        for thing in scene:
            if thing.shape is None:
                continue
            shape, box = self._solid(thing.shape)
            pose = _pose(thing)
            if thing.grip:
                pose = base @ self._in_root(thing.grip.link) @ _pose(thing.grip)
            [box] = _world_boxes(box[None], pose[None])
            near = ((boxes[:, 0] <= box[1]) & (box[0] <= boxes[:, 1])).all(axis=1)
            if thing.grip:
                near &= np.array([name not in thing.grip.touching for name in self._links], bool)
            else:
                is_floor = self.robot.mobile and box[1, 2] <= FLOOR_TOP
                near &= self._in_arm.astype(bool) if is_floor else self._moves
            solid = (thing.name, shape, pose)
            found += [(links[i][0], thing.name) for i in near.nonzero()[0] if _hit(links[i], solid)]
            (held if thing.grip else obstacles).append(solid)
        for i, load in enumerate(held):
            found += [(load[0], other[0]) for other in held[:i] + obstacles if _hit(load, other)]
        return found

    def _solid(self, shape):
        if shape not in self._solids:
            solid = coal_solid(shape)
            self._solids[shape] = solid, _local_box(solid)
        return self._solids[shape]


def coal_solid(shape):
    if isinstance(shape, Box):
        return coal.Box(*shape.size)
    if isinstance(shape, Cylinder):
        return coal.Cylinder(shape.radius, shape.length)
    if isinstance(shape, Sphere):
        return coal.Sphere(shape.radius)
    mesh = coal.BVHModelOBBRSS()
    mesh.beginModel(len(shape.triangles), len(shape.vertices))
    mesh.addVertices(np.asarray(shape.vertices, float))
    mesh.addTriangles(shape.triangles.astype(np.int64))
    mesh.endModel()
    return mesh


def _for_pinocchio(robot):
    """The description with only what collides, and its files found; and its mimics."""
    root = expatbuilder.parseString(robot.urdf, namespaces=False).documentElement
    for child in list(root.childNodes):
        if child.nodeName not in ("link", "joint"):
            root.removeChild(child)
    solid = {geometry.link for geometry in robot.collisions}
    for link in root.getElementsByTagName("link"):
        stands_in = link.getAttribute("name") in solid
        stands_in &= not link.getElementsByTagName("collision")
        for visual in link.getElementsByTagName("visual"):
            visual.tagName = "collision" if stands_in else "unused"
    for collision in root.getElementsByTagName("collision"):
        for mesh in collision.getElementsByTagName("mesh"):
            mesh.setAttribute("filename", str(robot.locator.file(mesh.getAttribute("filename"))))
    for limit in root.getElementsByTagName("limit"):
        limit.setAttribute("effort", "1")
        limit.setAttribute("velocity", "1")
    for joint in root.getElementsByTagName("joint"):
        if joint.getAttribute("type") in ("floating", "planar"):
            joint.setAttribute("type", "fixed")
    mimics = {
        mimic.parentNode.getAttribute("name"): (
            mimic.getAttribute("joint"),
            float(mimic.getAttribute("multiplier") or 1),
            float(mimic.getAttribute("offset") or 0),
        )
        for mimic in root.getElementsByTagName("mimic")
        if mimic.parentNode.getAttribute("name") not in robot.joint_names
    }
    return root.toxml(), mimics


def _pose(placed):
    return pin.XYZQUATToSE3(np.array([*placed.position, *placed.quaternion_xyzw])).homogeneous


def _local_box(shape):
    shape.computeLocalAABB()
    return np.array([shape.aabb_local.min_, shape.aabb_local.max_])


def _world_boxes(boxes, poses):
    centres = np.einsum("nij,nj->ni", poses[:, :3, :3], boxes.mean(axis=1)) + poses[:, :3, 3]
    halves = np.einsum("nij,nj->ni", np.abs(poses[:, :3, :3]), boxes[:, 1] - boxes[:, 0]) / 2
    return np.stack([centres - halves - 1e-6, centres + halves + 1e-6], axis=1)


def _hit(*solids):
    placed = [
        item
        for _, shape, pose in solids
        for item in (shape, coal.Transform3s(pose[:3, :3], pose[:3, 3]))
    ]
    return coal.collide(*placed, coal.CollisionRequest(), coal.CollisionResult()) > 0
