"""Every robot that the tests and benchmarks can load, with its load arguments.

`Entry.load()` gives the `Robot`; `Entry.missing` says why it cannot, and is None where it can.
"""

from dataclasses import dataclass, field
from pathlib import Path

from public_data import NO_SHARED_DATA, SHARED_DATA

from agent_planner.errors import BadInput
from agent_planner.model.locate import Locator
from agent_planner.model.robot import Robot

_SHARED = SHARED_DATA / "robots"
try:
    _EXAMPLES = Locator(Path(__file__).parent).package("example-robot-data") / "robots"
    _NO_EXAMPLES = None
except BadInput:
    _EXAMPLES, _NO_EXAMPLES = Path("example-robot-data"), "the [robots] extra is not installed"


@dataclass(frozen=True)
class Entry:
    name: str
    source: str | Path
    missing: str | None = None
    package_paths: tuple[Path, ...] = ()
    xacro_args: dict[str, str] = field(default_factory=dict)

    def load(self):
        return Robot.load(self.source, None, self.package_paths, self.xacro_args)

    def options(self):
        """The same, for the command line."""
        paths = [f"--package-path={path}" for path in self.package_paths]
        args = [f"--xacro-arg={key}={value}" for key, value in self.xacro_args.items()]
        return [f"--robot={self.source}", *paths, *args]


def _shared(folder, file, **args):
    return Entry(folder, _SHARED / folder / file, NO_SHARED_DATA, (_SHARED / folder,), args)


BUNDLED = [
    *(Entry(name, name) for name in ("humanoid", "arm", "mobile")),
    *(Entry(name, name, _NO_EXAMPLES) for name in ("panda", "ur5", "tiago", "so101")),
]
SHARED = [
    Entry("so101_upstream", _SHARED / "so101/SO101/so101_new_calib.urdf", NO_SHARED_DATA),
    _shared("ur5e", "ur_description/urdf/ur.urdf.xacro", ur_type="ur5e", name="ur5e"),
    _shared("ur3e", "ur_description/urdf/ur.urdf.xacro", ur_type="ur3e", name="ur3e"),
    _shared("franka_fr3", "franka_description/robots/fr3/fr3.urdf.xacro", hand="true"),
    _shared("kinova_gen3", "gen3_2f85.urdf"),
    _shared(
        "turtlebot3_manipulation",
        "turtlebot3_manipulation_description/urdf/turtlebot3_manipulation.urdf.xacro",
        use_fake_hardware="true",
    ),
    _shared("human_ros4hri", "human_description/urdf/human-tpl.xacro", id="avatar", height="1.75"),
]
_WITH_ARMS = """
    alex_description/urdf: alex_nub_hands alex_psyonic_hands alex_sake_hands
    anymal_b_simple_description/robots: anymal-kinova
    b1_description/urdf: b1-z1
    baxter_description/urdf: baxter
    borinot_description/urdf: borinot_flying_arm_2
    centauro_description/urdf: centauro
    g1_description/urdf: g1_29dof_rev_1_0 g1_29dof_with_hand_rev_1_0
    hextilt_description/urdf: hextilt_flying_arm_5
    human_description/robots: human
    icub_description/robots: icub icub_reduced
    kinova_description/robots: kinova
    panda_description/urdf: panda panda_collision
    pr2_description/urdf: pr2
    romeo_description/urdf: romeo romeo_laas_small romeo_small
    simple_humanoid_description/urdf: simple_humanoid simple_humanoid_classical
    so_arm_description/urdf: so100 so101
    talos_data/robots: talos_full_v2 talos_full_v2_box talos_left_arm
    talos_data/robots: talos_reduced talos_reduced_box talos_reduced_corrected
    tiago_description/robots: tiago tiago_dual tiago_no_hand
    tiago_pro_description/robots: tiago_pro
    ur_description/urdf: ur3_robot ur3_gripper ur3_joint_limited_robot
    ur_description/urdf: ur5_robot ur5_gripper ur5_joint_limited_robot
    ur_description/urdf: ur10_robot ur10_joint_limited_robot
    xarm_description/urdf: xarm7
    z1_description/urdf: z1
"""
EXAMPLES = [
    Entry(f"example_{stem}", _EXAMPLES / folder / f"{stem}.urdf", _NO_EXAMPLES)
    for folder, stems in (line.strip().split(":") for line in _WITH_ARMS.strip().splitlines())
    for stem in stems.split()
]
"""The robots of example-robot-data that have an arm."""
ALL = [*BUNDLED, *SHARED, *EXAMPLES]
BY_NAME = {entry.name: entry for entry in ALL}
