"""Each planner behind one interface: `prepare` builds a scene and returns the call to time."""

import numpy as np
from scipy.spatial.transform import Rotation

from agent_planner import NoPath
from benchmarks.motion.problems import DATA, scene_of


class Ours:
    def __init__(self, planner, effort=0):
        self.planner, self.effort = planner, effort

    def prepare(self, problem, seed):
        scene = scene_of(problem)
        start, goal = np.array(problem["start"]), np.array(problem["goal"])

        def plan():
            try:
                return self.planner.plan(scene, start, goal, seed=seed, effort=self.effort)
            except NoPath:
                return None

        return plan

    def waypoints(self, result):
        return result


class Vamp:
    """RRT-Connect, then simplify, with the settings and shapes of VAMP's own benchmark."""

    def __init__(self, name):
        import vamp

        self.vamp = vamp
        settings = vamp.configure_robot_and_planner_with_kwargs(name, "rrtc")
        self.robot, self.search, self.search_settings, self.simplify_settings = settings

    def prepare(self, problem, seed):
        shapes = {"problem": problem["id"].split("/")[0], "box": [], "cylinder": [], "sphere": []}
        for thing in problem["objects"]:
            euler = Rotation.from_quat(thing["quaternion_xyzw"]).as_euler("xyz").tolist()
            half = [side / 2 for side in thing.get("size", ())]
            shapes[thing["shape"]].append(
                {**thing, "orientation_euler_xyz": euler, "half_extents": half}
            )
        world, sampler = self.vamp.problem_dict_to_vamp(shapes), self.robot.halton()
        sampler.skip(1000 * seed)
        start, goal = np.float32(problem["start"]), np.float32(problem["goal"])
        if not (self.robot.validate(start, world) and self.robot.validate(goal, world)):
            return lambda: None  # its spheres refuse the problem

        def plan():
            found = self.search(start, goal, world, self.search_settings, sampler)
            if not found.solved:
                return None
            return self.robot.simplify(found.path, world, self.simplify_settings, sampler)

        return plan

    def waypoints(self, result):
        return np.float64(result.path.numpy())


class Roboplan:
    """RRT-Connect, then shortcutting, with its default settings but a larger budget."""

    def __init__(self, name, joints):
        from roboplan import core, rrt

        self.core, self.rrt, self.joints = core, rrt, list(joints)
        folder = DATA / name
        description = core.loadUrdfSceneDescription(folder / f"{name}.urdf", [folder])
        self.scene = core.Scene(name, description)
        self.scene.importSrdf((folder / f"{name}.srdf").read_text())
        self.scene.addGroup("planned", self.joints)
        self.names = []

    def load(self, problem):
        core, scene = self.core, self.scene
        while self.names:
            scene.removeGeometry(self.names.pop())
        for thing in scene_of(problem):
            placed = np.asfortranarray(thing.pose), np.ones(4)
            if hasattr(thing.shape, "size"):
                scene.addBoxGeometry(thing.name, "universe", core.Box(*thing.shape.size), *placed)
            else:
                shape = core.Cylinder(thing.shape.radius, thing.shape.length)
                scene.addCylinderGeometry(thing.name, "universe", shape, *placed)
            scene.setCollisions([(thing.name, other) for other in self.names], False)
            self.names.append(thing.name)

    def prepare(self, problem, seed):
        self.load(problem)
        core = self.core
        options = self.rrt.RRTOptions(
            "planned", max_nodes=10_000, max_planning_time=2.0, rrt_connect=True
        )
        search = self.rrt.RRT(self.scene, options)
        search.setRngSeed(seed)
        shortener = core.PathShortcutter(self.scene, core.PathShortcuttingOptions("planned"))
        ends = [
            core.JointConfiguration(self.joints, np.array(problem[k])) for k in ("start", "goal")
        ]

        def plan():
            try:
                return shortener.shortcut(search.plan(*ends))
            except RuntimeError:
                return None

        return plan

    def waypoints(self, result):
        return np.array(result.positions)
